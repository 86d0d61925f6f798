// Steps each battle's drawing through its events. Step n shows the table after n events.

/**
 * @typedef {[number, number]} Point
 * @typedef {"present" | "fallen" | "reserve"} State
 * @typedef {"figure" | "rider" | "foot" | "horse" | "gun"} Kind
 * @typedef {[number, number, number, Point, number, number, State, Kind, number, boolean, boolean, string]} Packed
 * @typedef {ReturnType<typeof unpack>} View  How a unit looks at one moment.
 *
 * @typedef {object} Step
 * @property {number} turn
 * @property {string} type
 * @property {Packed[]} changes
 * @property {number} [unit]
 * @property {number} [target]
 * @property {string} [result]
 * @property {string} [manner]
 * @property {Point[]} [route]  With y running north.
 *
 * @typedef {{width: number, depth: number, units: Packed[], steps: Step[]}} Story
 */

/** In pixels. */
const smallestLabel = 10;
const smallestLabelledBase = 9;
const closeUpBase = 26;

/**
 * @template {Element} T
 * @param {ParentNode} within
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function find(within, selector, kind) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** `facing` is zero for a round base. @param {Packed} packed */
function unpack([id, x, y, facing, width, depth, state, kind, strength, troubled, loaded, status]) {
  return { id, x, y, facing, width, depth, state, kind, strength, troubled, loaded, status };
}

/** @param {View} view */
const isRound = (view) => view.facing[0] === 0 && view.facing[1] === 0;

/**
 * The base and its markers, with its front at the top. Only numbers go into the markup.
 * @param {View} view
 */
function shapesOf(view) {
  const [x, y] = [view.width / 2, view.depth / 2];
  const round = isRound(view);
  const mark = round ? Math.min(0.42 * x, 0.75) : 0.42 * Math.min(x, y, 3);
  /** @type {(left: number, top: number, radius: number) => string} */
  const disc = (left, top, radius) => `M${left - radius} ${top}a${radius} ${radius} 0 1 0 0-.001z`;
  let outline = round ? disc(0, 0, x) : `M${-x} ${-y}H${x}V${y}H${-x}z`;
  if (view.kind === "horse") outline = `M${-x} ${-y / 2}L0 ${-y}L${x} ${-y / 2}V${y}H${-x}z`;
  const symbol = {
    figure: "",
    rider: disc(0, 0, 0.72 * x),
    foot: `M${-x} ${-y}L${x} ${y}M${x} ${-y}L${-x} ${y}`,
    horse: `M${-x} ${y}L${x} ${-y / 2}`,
    gun: `M0 ${y / 2}V${-1.5 * y}M${-0.7 * x} ${-y / 2}v${y}M${0.7 * x} ${-y / 2}v${y}`,
  }[view.kind];
  const [right, top] = round ? [x, -y] : [x, -y];
  return [
    `<path class="base" d="${outline}"/>`,
    `<path class="strength" d="${outline}" fill-opacity="${0.25 + 0.75 * view.strength}"/>`,
    `<path class="symbol ${view.kind}" d="${symbol}"/>`,
    view.kind === "foot" ? `<path class="front" d="M${-x} ${-y}H${x}"/>` : "",
    view.loaded ? `<path class="loaded" d="${disc(right, top, mark)}"/>` : "",
    view.troubled ? `<path class="trouble" d="M${-right} ${top - 1.5 * mark}l${1.5 * mark} ${2.6 * mark}h${-3 * mark}z"/>` : "",
  ].join("");
}

/** The table's drawing: its units, the lines of an action, and the part that is in view. */
class Drawing {
  /**
   * @param {SVGSVGElement} svg
   * @param {Story} story
   */
  constructor(svg, story) {
    this.svg = svg;
    this.story = story;
    this.everyView = [...story.units, ...story.steps.flatMap((step) => step.changes)].map(unpack);
    /** The angle last drawn for each unit, so that it turns the short way. @type {Map<number, number>} */
    this.angles = new Map();
    const [xs, ys] = [this.everyView.map((view) => view.x), this.everyView.map((view) => view.y)];
    const margin = 3 + Math.max(...story.units.map((unit) => unpack(unit).width)) / 2;
    this.span = [Math.max(...xs) - Math.min(...xs) + 2 * margin, Math.max(...ys) - Math.min(...ys) + 2 * margin];
    this.middle = { x: (Math.max(...xs) + Math.min(...xs)) / 2, y: (Math.max(...ys) + Math.min(...ys)) / 2 };
    this.centre = this.middle;
    this.base = Math.min(...story.units.map((unit) => unpack(unit).width));
    // A finger needs larger bases than a pointer does.
    const legible = this.scales().findIndex((scale) => scale * this.base >= smallestLabelledBase * (svg.clientWidth < 500 ? 1.6 : 1));
    this.level = legible < 0 ? 0 : legible;
  }

  /** Pixels to a centimetre: for the whole table, for the part that is fought over if that is much less, and close up. */
  scales() {
    const [width, height] = [this.svg.clientWidth || 600, this.svg.clientHeight || 400];
    const whole = Math.min(width / this.story.width, height / this.story.depth);
    const fought = Math.min(width / this.span[0], height / this.span[1]);
    const close = Math.max(1.7 * Math.max(whole, fought), closeUpBase / this.base);
    return fought > 1.2 * whole ? [whole, fought, close] : [whole, close];
  }

  isCloseUp() {
    return this.level >= this.scales().length - 1;
  }

  /** A close-up moves only when what it should show is near its edge. @param {{x: number, y: number}} [interest] */
  frame(interest) {
    const scales = this.scales();
    const scale = scales[Math.min(this.level, scales.length - 1)];
    const [width, depth] = [this.svg.clientWidth / scale, this.svg.clientHeight / scale];
    if (!this.isCloseUp()) this.centre = this.middle;
    else if (interest && Math.max(Math.abs(interest.x - this.centre.x) / width, Math.abs(interest.y - this.centre.y) / depth) > 0.38) {
      this.centre = interest;
    }
    /** @type {(centre: number, size: number, whole: number) => number} */
    const start = (centre, size, whole) => (size >= whole ? (whole - size) / 2 : Math.max(0, Math.min(centre - size / 2, whole - size)));
    const corner = [start(this.centre.x, width, this.story.width), start(this.centre.y, depth, this.story.depth)];
    if (width > 0) this.svg.setAttribute("viewBox", [...corner, width, depth].join(" "));
    this.svg.style.setProperty("--pixel", String(1 / scale));
    this.svg.style.setProperty("--tag", String(Math.max(smallestLabel / scale, Math.min(0.44 * this.base, 2.6))));
    this.svg.classList.toggle("small", scale * this.base < 2 * smallestLabel);
    this.svg.classList.toggle("crowded", scale * this.base < smallestLabelledBase);
  }

  /**
   * @param {View} view
   * @param {{acting: boolean, selected: boolean}} roles
   */
  drawUnit(view, roles) {
    const group = find(this.svg, `.unit[data-id="${view.id}"]`, SVGGElement);
    const before = this.angles.get(view.id) ?? 0;
    const wanted = isRound(view) ? 0 : (Math.atan2(view.facing[0], -view.facing[1]) * 180) / Math.PI;
    const angle = wanted + 360 * Math.round((before - wanted) / 360);
    this.angles.set(view.id, angle);
    group.style.transform = `translate(${view.x}px, ${view.y}px)`;
    const body = find(group, ".body", SVGGElement);
    body.style.transform = `rotate(${angle}deg)`;
    const present = view.state === "present";
    body.innerHTML = shapesOf(present ? view : { ...view, loaded: false, troubled: false });
    const classes = { ...roles, fallen: view.state === "fallen", reserve: view.state === "reserve", troubled: view.troubled && present };
    for (const [name, has] of Object.entries(classes)) group.classList.toggle(name, has);
    if (!present) group.parentNode?.prepend(group); // so that the living are drawn over it
  }

  /**
   * @param {string} selector
   * @param {{x: number, y: number}[]} points  None hides it.
   * @param {Record<string, boolean>} classes
   */
  drawLine(selector, points, classes) {
    const line = find(this.svg, selector, SVGPathElement);
    line.setAttribute("d", points.map(({ x, y }, at) => `${at ? "L" : "M"}${x} ${y}`).join(""));
    for (const [name, has] of Object.entries({ ...classes, shown: points.length > 1 })) line.classList.toggle(name, has);
  }
}

/**
 * Draws each entry of the key, and hides those that this battle has no use for.
 * @param {Element} root
 * @param {View[]} views
 */
function drawKey(root, views) {
  const round = isRound(views[0]);
  /** @type {View} */
  const plain = { ...views[0], width: round ? 3 : 7.5, depth: 3, kind: round ? "figure" : "foot", strength: 1, troubled: false, loaded: false };
  for (const entry of root.querySelectorAll("[data-key]")) {
    const key = entry.getAttribute("data-key");
    const kind = views.find((view) => view.kind === key)?.kind;
    const view = { ...plain, kind: kind ?? plain.kind, loaded: key === "loaded", troubled: key === "troubled", strength: key === "weakened" ? 0.3 : 1 };
    if (kind === "gun") view.width = 3;
    const used = kind !== undefined || (key === "loaded" ? views.some((each) => each.loaded) : ["leader", "troubled", "weakened"].includes(key ?? ""));
    entry.toggleAttribute("hidden", !used);
    const svg = find(entry, "svg", SVGSVGElement);
    svg.setAttribute("viewBox", "-4 -2.4 8 4.8");
    svg.innerHTML = `<g class="icon${key === "leader" || key === "troubled" ? ` ${key}` : ""}">${shapesOf(view)}</g>`;
  }
}

class Viewer {
  /** @param {Element} root */
  constructor(root) {
    this.root = root;
    /** @type {Story} */
    this.story = JSON.parse(find(root, "script", HTMLScriptElement).text);
    this.drawing = new Drawing(find(root, ".map svg", SVGSVGElement), this.story);
    this.log = find(root, ".log", HTMLOListElement);
    this.slider = find(root, ".controls input", HTMLInputElement);
    this.position = 0;
    this.timer = 0;
    /** @type {number | undefined} */
    this.selected = undefined;
    const { steps } = this.story;
    const turnStarts = steps.flatMap((step, at) => (step.type === "turn" ? [at + 1] : []));
    /** @type {Record<string, () => void>} */
    this.actions = {
      first: () => this.jump(0),
      last: () => this.jump(steps.length),
      back: () => this.jump(this.position - 1),
      step: () => this.jump(this.position + 1),
      previousTurn: () => this.jump(turnStarts.filter((start) => start < this.position).pop() ?? 0),
      nextTurn: () => this.jump(turnStarts.find((start) => start > this.position) ?? steps.length),
      play: () => (this.timer ? this.pause() : this.play()),
      zoom: () => {
        this.drawing.level = this.drawing.isCloseUp() ? 0 : this.drawing.level + 1;
        this.show(this.position);
      },
      nextUnit: () => this.selectNext(1),
      previousUnit: () => this.selectNext(-1),
    };
    this.listen();
    drawKey(root, this.drawing.everyView);
    this.show(0);
    this.drawing.svg.getBoundingClientRect(); // lays the units out before they may glide
    this.drawing.svg.classList.add("gliding");
  }

  listen() {
    for (const button of this.root.querySelectorAll("button")) button.addEventListener("click", this.actions[button.dataset.do ?? ""]);
    [...this.log.children].forEach((line, at) => line.addEventListener("click", () => this.jump(at + 1)));
    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    for (const input of find(this.root, ".roster", HTMLFormElement).querySelectorAll("input")) {
      input.addEventListener("change", () => this.select(Number(input.value)));
    }
    // A shape may be redrawn between a press and its release, so the press selects.
    this.drawing.svg.addEventListener("pointerdown", ({ target }) => {
      const id = target instanceof Element ? target.closest(".unit")?.getAttribute("data-id") : undefined;
      this.select(id ? Number(id) : undefined);
    });
    new ResizeObserver(() => this.drawing.frame()).observe(this.drawing.svg);
    (this.root.closest("dialog") ?? document.body).addEventListener("keydown", (event) => this.press(event));
    this.root.closest("dialog")?.addEventListener("close", () => this.pause());
  }

  /** The keys that scroll a page, or that a control has a use for, are left alone. @param {Event} event */
  press(event) {
    if (!(event instanceof KeyboardEvent) || event.altKey || event.ctrlKey || event.metaKey) return;
    const { shiftKey, target } = event;
    /** @type {Record<string, string>} */
    const keys = {
      p: "play",
      z: "zoom",
      n: shiftKey ? "previousUnit" : "nextUnit",
      ...(target instanceof HTMLInputElement
        ? {}
        : { arrowleft: shiftKey ? "previousTurn" : "back", arrowright: shiftKey ? "nextTurn" : "step" }),
      ...(target === this.drawing.svg ? { " ": "play", home: "first", end: "last" } : {}),
    };
    const action = keys[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    this.actions[action]();
  }

  /** @param {number} count */
  viewsAfter(count) {
    const changes = this.story.steps.slice(0, count).flatMap((step) => step.changes);
    return new Map([...new Map([...this.story.units, ...changes].map((packed) => [packed[0], packed]))].map(([id, packed]) => [id, unpack(packed)]));
  }

  /** The move and the attack of the action that is being told. @param {Map<number, View>} views */
  drawAction(views) {
    const { steps, depth } = this.story;
    let start = Math.max(this.position - 1, 0);
    while (start > 0 && this.log.children[start].classList.contains("consequence")) start -= 1;
    const told = steps.slice(start, this.position);
    const attack = told.findLast((step) => step.target !== undefined);
    const ends = [attack?.unit, attack?.target].flatMap((id) => views.get(id ?? -1) ?? []);
    this.drawing.drawLine(".tracer", ends, { miss: attack?.result === "miss" || attack?.result === "misfire" });

    const moved = told.findLastIndex((step) => step.type === "move" || step.type === "push_back");
    const move = told[moved];
    const route = move?.route?.map(([x, y]) => ({ x, y: depth - y }));
    const path = move ? (route ?? [this.viewsAfter(start + moved), views].flatMap((then) => then.get(move.unit ?? -1) ?? [])) : [];
    const declared = steps.slice(0, start + moved).findLast((step) => step.type === "turn" || (step.type === "charge" && step.unit === move?.unit));
    this.drawing.drawLine(".trail", path, { charge: move?.manner === "charge" || (move?.type === "move" && declared?.type === "charge") });
  }

  /** @param {Map<number, View>} views */
  fillRoster(views) {
    for (const view of views.values()) {
      const input = find(this.root, `.roster [value="${view.id}"]`, HTMLInputElement);
      const label = input.parentElement ?? input;
      input.checked = view.id === this.selected;
      label.className = view.state === "present" ? "" : "absent";
      find(label, "span", HTMLElement).textContent = { present: view.status, fallen: "off the table", reserve: "in reserve" }[view.state];
    }
    for (const side of [0, 1]) {
      const left = this.drawing.svg.querySelectorAll(`.unit.colour${side}:not(.fallen)`).length;
      find(this.root, `[data-left="${side}"]`, HTMLElement).textContent = `${left} left`;
    }
  }

  /**
   * @param {number} wanted
   * @param {number} [interest]  The unit to keep in view, if not the one that acts.
   */
  show(wanted, interest) {
    const { steps } = this.story;
    this.position = Math.max(0, Math.min(wanted, steps.length));
    const step = steps[this.position - 1];
    const views = this.viewsAfter(this.position);
    for (const view of views.values()) this.drawing.drawUnit(view, { acting: view.id === step?.unit, selected: view.id === this.selected });
    this.drawAction(views);
    this.fillRoster(views);
    const [first] = views.keys();
    this.drawing.frame(views.get(interest ?? step?.unit ?? this.selected ?? (step ? -1 : first)));
    find(this.root, '[data-do="zoom"]', HTMLElement).textContent = this.drawing.isCloseUp() ? "Whole table" : "Zoom in";

    this.log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.log.children[this.position - 1];
    line?.setAttribute("aria-current", "step");
    this.log.scrollTop = line instanceof HTMLElement ? line.offsetTop - this.log.clientHeight / 2 : 0;
    this.slider.value = String(this.position);
    const when = step ? `Turn ${step.turn}` : "Deployment";
    find(this.root, ".controls output", HTMLOutputElement).value = `${when}, step ${this.position} of ${steps.length}`;
    const chosen = this.root.querySelector(".roster label:has(:checked)");
    const about = [...(chosen?.querySelectorAll("b, span") ?? [])].map((part) => part.textContent).filter(Boolean).join(": ");
    const now = find(this.root, ".now", HTMLElement);
    now.ariaLive = this.timer ? "off" : "polite";
    now.replaceChildren(line?.textContent ?? "The sides are deployed. Choose a unit to follow its state.", " ", Object.assign(document.createElement("b"), { textContent: about }));
  }

  /** @param {number | undefined} id */
  select(id) {
    this.selected = id;
    this.show(this.position, id);
    const label = this.root.querySelector(".roster label:has(:checked)");
    const roster = find(this.root, ".roster", HTMLElement);
    if (label instanceof HTMLElement && !roster.contains(document.activeElement)) roster.scrollTop = label.offsetTop - roster.clientHeight / 2;
  }

  /** @param {number} stride */
  selectNext(stride) {
    const ids = this.story.units.map(([id]) => id);
    const at = this.selected === undefined ? Math.min(-stride, 0) : ids.indexOf(this.selected);
    this.select(ids.at((at + stride) % ids.length));
  }

  pause() {
    window.clearTimeout(this.timer);
    this.timer = 0;
    find(this.root, '[data-do="play"]', HTMLElement).textContent = "Play";
  }

  play() {
    const { steps } = this.story;
    this.show((this.position % steps.length) + 1);
    if (this.position === steps.length) {
      this.pause();
      return;
    }
    this.timer = window.setTimeout(() => this.play(), steps[this.position - 1].target === undefined ? 280 : 700);
    find(this.root, '[data-do="play"]', HTMLElement).textContent = "Pause";
  }

  /** @param {number} wanted */
  jump(wanted) {
    this.pause();
    this.show(wanted);
  }
}

/** @type {Map<Element, Viewer>} */
const viewers = new Map();

/** A viewer can measure itself only once it is shown. @param {Element} root */
function start(root) {
  if (!viewers.has(root)) viewers.set(root, new Viewer(root));
}

for (const root of document.querySelectorAll("main > .viewer")) start(root);
for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => {
    const dialog = find(document, `#${button.getAttribute("data-opens")}`, HTMLDialogElement);
    dialog.showModal();
    start(find(dialog, ".viewer", HTMLElement));
  });
}
