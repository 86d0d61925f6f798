// Steps a battle's drawing through its events. Step n shows the table after n events.

/**
 * @typedef {object} View  How a unit looks at one moment.
 * @property {number} id
 * @property {number} x
 * @property {number} y
 * @property {[number, number]} facing  Zero for a round base.
 * @property {number} width
 * @property {number} depth
 * @property {boolean} present
 * @property {boolean} reserve
 * @property {number} strength
 * @property {boolean} troubled
 * @property {string} status
 *
 * @typedef {object} Step
 * @property {number} turn
 * @property {string} type
 * @property {View[]} changes
 * @property {number} [unit]
 * @property {number} [target]
 * @property {string} [result]
 *
 * @typedef {{width: number, depth: number, units: View[], steps: Step[]}} Story
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [within]
 * @returns {T}
 */
function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {Element} element
 * @param {Record<string, number | string>} attributes
 */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/** @type {Story} */
const story = JSON.parse(find("#story", HTMLScriptElement).text);
const drawing = find(".map svg", SVGSVGElement);
const log = find(".log", HTMLOListElement);
const slider = find(".controls input", HTMLInputElement);
const playButton = find('[data-do="play"]', HTMLButtonElement);

let position = 0;
let timer = 0;
let zoomed = false;
/** The angle last drawn for each unit, so that it turns the short way. @type {Map<number, number>} */
const angles = new Map();

/**
 * @param {number} count
 * @returns {Map<number, View>}
 */
function viewsAfter(count) {
  const changes = story.steps.slice(0, count).flatMap((step) => step.changes);
  return new Map([...story.units, ...changes].map((view) => [view.id, view]));
}

/**
 * @param {View} view
 * @param {boolean} acting
 */
function drawUnit(view, acting) {
  const group = find(`.unit[data-id="${view.id}"]`, SVGGElement);
  const [east, south] = view.facing;
  const round = east === 0 && south === 0;
  const before = angles.get(view.id) ?? 0;
  const wanted = round ? 0 : (Math.atan2(east, -south) * 180) / Math.PI;
  const angle = wanted + 360 * Math.round((before - wanted) / 360);
  angles.set(view.id, angle);

  group.style.transform = `translate(${view.x}px, ${view.y}px)`;
  find(".body", SVGGElement, group).style.transform = `rotate(${angle}deg)`;
  group.classList.toggle("fallen", !view.present && !view.reserve);
  group.classList.toggle("reserve", view.reserve);
  group.classList.toggle("troubled", view.troubled && view.present);
  group.classList.toggle("acting", acting);
  const { width, depth } = view;
  const outline = { x: -width / 2, y: -depth / 2, width, height: depth, rx: round ? width : 0 };
  set(find(".base", SVGRectElement, group), outline);
  set(find(".strength", SVGRectElement, group), { ...outline, opacity: 0.3 + 0.7 * view.strength });
  const half = round ? 0 : width / 2;
  set(find(".front", SVGLineElement, group), { x1: -half, x2: half, y1: -depth / 2, y2: -depth / 2 });
  set(find("text", SVGTextElement, group), { "font-size": Math.min(0.44 * width, 2.6) });
  const status = view.present ? view.status : "off the table";
  find("title", SVGTitleElement, group).textContent = [group.dataset.name, status].filter(Boolean).join(": ");
}

/**
 * The line of the attack that is being told.
 * @param {Map<number, View>} views
 */
function drawTracer(views) {
  let at = position - 1;
  while (at > 0 && log.children[at].classList.contains("consequence")) at -= 1;
  const step = story.steps[at];
  const from = views.get(step?.unit ?? -1);
  const to = views.get(step?.target ?? -1);
  const tracer = find(".tracer", SVGLineElement);
  tracer.classList.toggle("shown", Boolean(from && to));
  tracer.classList.toggle("miss", step?.result === "miss" || step?.result === "misfire");
  if (from && to) set(tracer, { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
}

/** @param {number} wanted */
function show(wanted) {
  position = Math.max(0, Math.min(wanted, story.steps.length));
  const step = story.steps[position - 1];
  const views = viewsAfter(position);
  for (const view of views.values()) drawUnit(view, view.id === step?.unit);
  drawTracer(views);
  for (const side of [0, 1]) {
    const left = drawing.querySelectorAll(`.unit.colour${side}:not(.fallen)`).length;
    find(`[data-left="${side}"]`, HTMLElement).textContent = `${left} left`;
  }

  log.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = log.children[position - 1];
  line?.setAttribute("aria-current", "step");
  log.scrollTop = line instanceof HTMLElement ? line.offsetTop - log.clientHeight / 2 : 0;
  slider.value = String(position);
  const when = step ? `Turn ${step.turn}` : "Deployment";
  find(".controls output", HTMLOutputElement).value = `${when}, step ${position} of ${story.steps.length}`;
}

function pause() {
  window.clearTimeout(timer);
  timer = 0;
  playButton.textContent = "Play";
}

function play() {
  show(position + 1);
  if (position === story.steps.length) {
    pause();
    return;
  }
  const step = story.steps[position - 1];
  timer = window.setTimeout(play, step.target === undefined ? 280 : 700);
  playButton.textContent = "Pause";
}

/** Shows the whole table, or only the part that the units ever stand on. */
function zoom() {
  zoomed = !zoomed;
  const views = [...story.units, ...story.steps.flatMap((step) => step.changes)];
  const margin = 4 + Math.max(...story.units.map((view) => view.width));
  const places = views.map((view) => view.x);
  const span = Math.max(...places) - Math.min(...places) + 2 * margin;
  const width = zoomed ? Math.min(story.width, Math.max(span, 1.25 * story.depth)) : story.width;
  const middle = (Math.max(...places) + Math.min(...places)) / 2;
  const left = Math.max(0, Math.min(middle - width / 2, story.width - width));
  set(drawing, { viewBox: `${left} 0 ${width} ${story.depth}` });
  find('[data-do="zoom"]', HTMLButtonElement).textContent = zoomed ? "Whole table" : "Zoom in";
}

/** @param {number} wanted */
function jump(wanted) {
  pause();
  show(wanted);
}

const turnStarts = story.steps.flatMap((step, at) => (step.type === "turn" ? [at + 1] : []));

/** @type {Record<string, () => void>} */
const actions = {
  first: () => jump(0),
  last: () => jump(story.steps.length),
  back: () => jump(position - 1),
  step: () => jump(position + 1),
  previousTurn: () => jump(turnStarts.filter((start) => start < position).pop() ?? 0),
  nextTurn: () => jump(turnStarts.find((start) => start > position) ?? story.steps.length),
  play: () => {
    if (timer) {
      pause();
      return;
    }
    if (position === story.steps.length) show(0);
    play();
  },
  zoom,
};

/** @type {Record<string, string>} */
const keys = {
  " ": "play",
  ArrowLeft: "back",
  ArrowRight: "step",
  ArrowUp: "previousTurn",
  ArrowDown: "nextTurn",
  Home: "first",
  End: "last",
  z: "zoom",
};

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", actions[button.dataset.do ?? ""]);
}
[...log.children].forEach((line, at) => line.addEventListener("click", () => jump(at + 1)));
slider.addEventListener("input", () => jump(Number(slider.value)));
document.addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});

zoom();
show(0);
