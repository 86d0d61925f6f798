// Draws a battle's table and its units, as they look at one moment.

/**
 * @typedef {[number, number]} Point
 * @typedef {"present" | "fallen" | "away" | "reserve"} State
 * @typedef {"figure" | "rider" | "foot" | "horse" | "gun"} Kind
 * @typedef {[number, number, number, Point, number, number, State, Kind, number, boolean, boolean, string, number, boolean, number | null]} Packed
 * @typedef {ReturnType<typeof unpack>} View  How a unit looks at one moment.
 *
 * @typedef {object} Step
 * @property {number} turn
 * @property {string} type
 * @property {Packed[]} changes
 * @property {number} [unit]
 * @property {number} [target]
 * @property {number[]} [targets]  Of a trigger.
 * @property {boolean} [succeeded]
 * @property {number} [side]  This and the next two are of a goal that is met.
 * @property {number} [goal]  From 1.
 * @property {number} [points]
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
/** The share of the view, from its middle, in which a unit is clear of the edge. */
const safePart = 0.4;

/**
 * @template {Element} T
 * @param {ParentNode} within
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(within, selector, kind) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * `facing` is zero for a round base, `states` is their number, and `carries` is an objective.
 * @param {Packed} packed
 */
export function unpack([
  id,
  x,
  y,
  facing,
  width,
  depth,
  state,
  kind,
  strength,
  troubled,
  loaded,
  status,
  states,
  hidden,
  carries,
]) {
  const markers = { strength, troubled, loaded, status, states, hidden, carries };
  return { id, x, y, facing, width, depth, state, kind, ...markers };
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
  const rim = 0.45 * Math.min(x, y, 2);
  const rank = round
    ? disc(0, 0, x + rim)
    : `M${-x - rim} ${-y - rim}H${x + rim}V${y + rim}H${-x - rim}z`;
  return [
    `<path class="rank" d="${rank}"/>`,
    `<path class="base" d="${outline}"/>`,
    `<path class="strength" d="${outline}" fill-opacity="${0.25 + 0.75 * view.strength}"/>`,
    `<path class="symbol ${view.kind}" d="${symbol}"/>`,
    view.kind === "foot" ? `<path class="front" d="M${-x} ${-y}H${x}"/>` : "",
    view.loaded ? `<path class="loaded" d="${disc(x, -y, mark)}"/>` : "",
    view.troubled
      ? `<path class="trouble" d="M${-x} ${-y - 1.5 * mark}l${1.5 * mark} ${2.6 * mark}h${-3 * mark}z"/>`
      : "",
    view.states > 0
      ? `<path class="state" d="M${x} ${y - 1.5 * mark}l${1.5 * mark} ${1.5 * mark}l${-1.5 * mark} ${1.5 * mark}l${-1.5 * mark} ${-1.5 * mark}z"/>`
      : "",
  ].join("");
}

/** The table's drawing: its units, the lines of an action, and the part that is in view. */
export class Drawing {
  /**
   * @param {SVGSVGElement} svg
   * @param {Story} story
   */
  constructor(svg, story) {
    this.svg = svg;
    this.story = story;
    this.everyView = [...story.units, ...story.steps.flatMap((step) => step.changes)].map(unpack);
    this.objectives = [...svg.querySelectorAll("g.objective")].flatMap((group) =>
      group instanceof SVGGElement ? { group, home: group.style.transform } : [],
    );
    /** The angle last drawn for each unit, so that it turns the short way. @type {Map<number, number>} */
    this.angles = new Map();
    const [xs, ys] = [this.everyView.map((view) => view.x), this.everyView.map((view) => view.y)];
    const margin = 3 + Math.max(...story.units.map((unit) => unpack(unit).width)) / 2;
    this.span = [
      Math.max(...xs) - Math.min(...xs) + 2 * margin,
      Math.max(...ys) - Math.min(...ys) + 2 * margin,
    ];
    this.middle = {
      x: (Math.max(...xs) + Math.min(...xs)) / 2,
      y: (Math.max(...ys) + Math.min(...ys)) / 2,
    };
    this.centre = this.middle;
    this.base = Math.min(...story.units.map((unit) => unpack(unit).width));
    // A finger needs larger bases than a pointer does.
    const legible = this.scales().findIndex(
      (scale) => scale * this.base >= smallestLabelledBase * (svg.clientWidth < 500 ? 1.6 : 1),
    );
    this.level = legible < 0 ? 0 : legible;
    /** The scale at which the action that is being told fits the view. */
    this.fitting = Infinity;
    this.scale = 1;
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

  /**
   * Keeps these places in view, and draws back as far as that takes. The view moves only when one
   * of them is near its edge.
   * @param {{x: number, y: number}[]} places
   */
  follow(places) {
    const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
    const { clientWidth, clientHeight } = this.svg;
    this.fitting =
      places.length > 1
        ? 2 * safePart * Math.min(clientWidth / (right - left), clientHeight / (bottom - top))
        : Infinity;
    if (!this.isCloseUp() && places.length === 0) this.centre = this.middle;
    this.frame();
    const isAside = places.some(
      ({ x, y }) =>
        Math.abs(x - this.centre.x) * this.scale > safePart * clientWidth ||
        Math.abs(y - this.centre.y) * this.scale > safePart * clientHeight,
    );
    if (isAside) this.centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.frame();
  }

  /**
   * Drags the table by so many pixels.
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.centre = { x: x + width / 2 - across / this.scale, y: y + height / 2 - down / this.scale };
    this.frame();
  }

  frame() {
    const scales = this.scales();
    const chosen = scales[Math.min(this.level, scales.length - 1)];
    const scale = (this.scale = Math.max(scales[0], Math.min(chosen, this.fitting)));
    const [width, depth] = [this.svg.clientWidth / scale, this.svg.clientHeight / scale];
    this.svg.classList.toggle("panning", scale > scales[0]);
    /** @type {(centre: number, size: number, whole: number) => number} */
    const start = (centre, size, whole) =>
      size >= whole ? (whole - size) / 2 : Math.max(0, Math.min(centre - size / 2, whole - size));
    const corner = [
      start(this.centre.x, width, this.story.width),
      start(this.centre.y, depth, this.story.depth),
    ];
    if (width > 0) this.svg.setAttribute("viewBox", [...corner, width, depth].join(" "));
    this.svg.style.setProperty("--pixel", String(1 / scale));
    this.svg.style.setProperty(
      "--tag",
      String(Math.max(smallestLabel / scale, Math.min(0.44 * this.base, 2.6))),
    );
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
    const wanted = isRound(view)
      ? 0
      : (Math.atan2(view.facing[0], -view.facing[1]) * 180) / Math.PI;
    const angle = wanted + 360 * Math.round((before - wanted) / 360);
    this.angles.set(view.id, angle);
    group.style.transform = `translate(${view.x}px, ${view.y}px)`;
    const body = find(group, ".body", SVGGElement);
    body.style.transform = `rotate(${angle}deg)`;
    const present = view.state === "present";
    body.innerHTML = shapesOf(
      present ? view : { ...view, loaded: false, troubled: false, states: 0 },
    );
    const classes = {
      ...roles,
      fallen: view.state === "fallen",
      away: view.state === "away",
      hiding: view.hidden,
      reserve: view.state === "reserve",
      troubled: view.troubled && present,
    };
    for (const [name, has] of Object.entries(classes)) group.classList.toggle(name, has);
    if (classes.fallen) group.parentNode?.prepend(group); // so that the living are drawn over it
  }

  /**
   * Each objective is where a carrier last had it, or else where it began.
   * @param {View[]} history  Every look so far, in order.
   */
  drawObjectives(history) {
    this.objectives.forEach(({ group, home }, index) => {
      const last = history.findLast((view) => view.carries === index);
      group.style.transform = last ? `translate(${last.x}px, ${last.y}px)` : home;
      if (last && !group.classList.contains("taken")) this.svg.append(group); // over its carrier
      group.classList.toggle("taken", last !== undefined);
      group.classList.toggle("gone", last?.state === "away");
    });
  }

  /**
   * @param {string} selector
   * @param {{x: number, y: number}[]} points  None hides it.
   * @param {Record<string, boolean>} classes
   */
  drawLine(selector, points, classes) {
    const line = find(this.svg, selector, SVGPathElement);
    line.setAttribute("d", points.map(({ x, y }, at) => `${at ? "L" : "M"}${x} ${y}`).join(""));
    for (const [name, has] of Object.entries({ ...classes, shown: points.length > 1 }))
      line.classList.toggle(name, has);
  }
}

/**
 * Draws each entry of the key, and hides those that this battle has no use for.
 * @param {Element} root
 * @param {View[]} views
 */
export function drawLegend(root, views) {
  const round = isRound(views[0]);
  /** @type {View} */
  const plain = {
    ...views[0],
    width: round ? 3 : 7.5,
    depth: 3,
    kind: round ? "figure" : "foot",
    strength: 1,
    troubled: false,
    loaded: false,
  };
  /** @type {Record<string, boolean>} */
  const needed = {
    leader: true,
    troubled: true,
    weakened: true,
    loaded: views.some((view) => view.loaded),
    states: views.some((view) => view.states > 0),
    hidden: views.some((view) => view.hidden),
    away: views.some((view) => view.state === "away"),
  };
  /** @type {Record<string, string>} */
  const classes = { leader: "leader", troubled: "troubled", hidden: "hiding", away: "away" };
  for (const entry of root.querySelectorAll("[data-key]")) {
    const key = entry.getAttribute("data-key") ?? "";
    const kind = views.find((view) => view.kind === key)?.kind;
    const view = {
      ...plain,
      kind: kind ?? plain.kind,
      loaded: key === "loaded",
      troubled: key === "troubled",
      states: key === "states" ? 1 : 0,
      strength: key === "weakened" ? 0.3 : 1,
    };
    if (kind === "gun") view.width = 3;
    entry.toggleAttribute("hidden", kind === undefined && !needed[key]);
    const svg = find(entry, "svg", SVGSVGElement);
    svg.setAttribute("viewBox", "-4 -2.4 8 4.8");
    svg.innerHTML = `<g class="icon ${classes[key] ?? ""}">${shapesOf(view)}</g>`;
  }
}
