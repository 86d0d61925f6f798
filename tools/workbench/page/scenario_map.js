// The table on which a scenario is drawn, by pointer or by keyboard.
import { actions, button, select } from "./controls.js";
import { el } from "./dom.js";
import { draft, editor, reviseScenario } from "./scenario.js";
import { boxBetween, cornersOf, onTable, shapesOf, slide, tidy } from "./shapes.js";
import { redraw } from "./state.js";

/** @import { Drawn, Point } from "./scenario.js" */
/** @import { Shape } from "./shapes.js" */

const forms = { box: "Rectangle", circle: "Circle", polygon: "Outline", line: "Line" };
const usual = { objectiveRadius: 10, stripWidth: 8, step: 1, longStep: 10 };
/** @type {Record<string, Point>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export const pen = {
  /** Nothing to move what is there, `objective`, `zone 0`, `zone 1`, or `terrain` and a kind. */
  tool: "",
  form: "box",
  /** Of the shape that is being drawn. @type {Point[]} */
  points: [],
  /** @type {Point} */
  cursor: [20, 20],
  selected: "",
  /** `handle` is a corner, or the radius after a circle's centre. @type {{last: Point, handle?: number, moved: boolean} | undefined} */
  drag: undefined,
};

/** @param {Partial<typeof pen>} change */
export function setPen(change) {
  Object.assign(pen, change);
  redraw();
}

/**
 * Alters the shape that is selected.
 * @param {(shape: Shape, drawn: Drawn) => void} change
 * @param {boolean} [continues]
 */
export const reviseSelected = (change, continues) =>
  reviseScenario((drawn) => {
    const shape = shapesOf(drawn).find(({ id }) => id === pen.selected);
    if (shape) change(shape, drawn);
  }, continues);

export function removeSelected() {
  reviseSelected((shape) => shape.remove?.());
  setPen({ selected: "" });
}

const kindInHand = () => editor.verdict?.kinds.find(({ name }) => pen.tool === `terrain ${name}`);
const formInHand = () => (kindInHand() ? pen.form : pen.tool === "objective" ? "point" : "box");
/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** Adds what the pen's points make, and returns its id. @param {Drawn} drawn */
function addShape(drawn) {
  const { points, tool } = pen;
  const kind = kindInHand();
  if (tool === "objective") {
    let number = drawn.objectives.length + 1;
    while (drawn.objectives.some(({ name }) => name === `Objective ${number}`)) number += 1;
    return `objective-${drawn.objectives.push({ name: `Objective ${number}`, at: points[0], radius: usual.objectiveRadius }) - 1}`;
  }
  if (!kind) {
    const seat = Number(tool.at(-1));
    return `zone-${seat}-0-${drawn.seats[seat].deploy.push(boxBetween(points)) - 1}`;
  }
  /** @type {Record<string, () => object>} */
  const outlines = {
    box: () => ({ polygon: cornersOf(boxBetween(points)) }),
    circle: () => ({ circle: { at: points[0], radius: tidy(distance(points[0], points[1])) } }),
    polygon: () => ({ polygon: points }),
    line: () => ({ line: points, ...(!kind.linear && { width: usual.stripWidth }) }),
  };
  return `piece-${(drawn.terrain ??= []).push({ kind: kind.name, ...outlines[pen.form]() }) - 1}`;
}

const hasEnoughPoints = () => pen.points.length >= ({ point: 1, polygon: 3 }[formInHand()] ?? 2);

function finish() {
  if (!hasEnoughPoints()) return;
  reviseScenario((drawn) => (pen.selected = addShape(drawn)));
  setPen({ points: [], tool: "" });
}

/** A point on the last one ends an outline or a line, as a double click does. @param {Point} point */
function addPoint(point) {
  const last = pen.points.at(-1);
  const isOpenEnded = ["polygon", "line"].includes(formInHand());
  const isAgain = last && distance(last, point) < 1.5;
  if (!isAgain) setPen({ points: [...pen.points, point] });
  if (isAgain || !isOpenEnded) finish();
}

/** To the nearest cm. @type {(event: PointerEvent, drawn: Drawn) => Point} */
function placeOf({ currentTarget: svg, clientX, clientY }, { table }) {
  const matrix = svg instanceof SVGSVGElement ? svg.getScreenCTM()?.inverse() : undefined;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
  return onTable([Math.round(x), Math.round(table.depth - y)], table);
}

/** @type {(event: PointerEvent, svg: Element, drawn: Drawn) => void} */
function press(event, svg, drawn) {
  if (event.button !== 0) return;
  const point = placeOf(event, drawn);
  svg.setPointerCapture(event.pointerId);
  pen.cursor = point;
  if (pen.tool) return addPoint(point);
  const target = event.target instanceof Element ? event.target.closest("[data-shape]") : null;
  const handle = target?.getAttribute("data-handle");
  return setPen({
    selected: target?.getAttribute("data-shape") ?? "",
    drag: target
      ? { last: point, handle: handle ? Number(handle) : undefined, moved: false }
      : undefined,
  });
}

/** @param {Point} point */
function moveTo(point) {
  const { drag } = pen;
  if (distance(point, pen.cursor) > 0 && pen.tool) setPen({ cursor: point });
  if (!drag || distance(point, drag.last) === 0) return;
  const { last, handle, moved } = drag;
  reviseSelected((shape, { table }) => {
    if (handle === undefined) slide(shape, [point[0] - last[0], point[1] - last[1]], table);
    else if (shape.round && handle > 0)
      shape.round.radius = Math.max(tidy(distance(shape.points[0], point)), 1);
    else shape.place(shape.points.with(handle, point));
  }, moved);
  Object.assign(drag, { last: point, moved: true });
}

/** A drag gives a shape its next point, and one drag is a whole straight line. @param {Point} point */
function release(point) {
  pen.drag = undefined;
  const last = pen.points.at(-1);
  if (!pen.tool || !last || distance(last, point) <= 2) return;
  addPoint(point);
  if (pen.points.length === 2) finish();
}

/** @type {(event: KeyboardEvent, drawn: Drawn) => void} */
function pressKey(event, drawn) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const length = event.shiftKey ? usual.longStep : usual.step;
  const [across, up] = (arrows[event.key] ?? [0, 0]).map((way) => way * length);
  const ids = shapesOf(drawn).map(({ id }) => id);
  const move = () =>
    pen.tool
      ? setPen({ cursor: onTable([pen.cursor[0] + across, pen.cursor[1] + up], drawn.table) })
      : reviseSelected((shape, { table }) => slide(shape, [across, up], table), event.repeat);
  const action =
    {
      " ": () =>
        pen.tool
          ? addPoint(pen.cursor)
          : setPen({ selected: ids[(ids.indexOf(pen.selected) + 1) % ids.length] }),
      Enter: finish,
      Escape: () => setPen({ tool: "", points: [], selected: "" }),
      Delete: removeSelected,
      Backspace: () => (pen.tool ? setPen({ points: pen.points.slice(0, -1) }) : removeSelected()),
    }[event.key] ?? (event.key in arrows ? move : undefined);
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * The table's y runs north, and a drawing's runs down.
 * @param {Pick<Shape, "form" | "points" | "round" | "piece">} shape
 * @param {number} depth
 */
function outlineOf({ form, points, round, piece }, depth) {
  if (round) return el.circle({ cx: points[0][0], cy: depth - points[0][1], r: round.radius });
  const corners = (form === "box" ? cornersOf(boxBetween(points)) : points)
    .map(([x, y]) => `${x},${depth - y}`)
    .join(" ");
  if (form !== "line") return el.polygon({ points: corners });
  const width = Number(piece?.width);
  return el.g(
    width > 0
      ? el.path({ class: "strip", d: `M${corners}`, "stroke-width": width })
      : el.polyline({ points: corners }),
    el.path({ class: "grip", d: `M${corners}` }),
  );
}

/** @type {(shape: Shape, depth: number) => Element} */
function shapeView(shape, depth) {
  const { id, label, points, piece, objective, seat } = shape;
  const looks = editor.verdict?.kinds.find(({ name }) => name === piece?.kind)?.looks ?? "";
  const zone = `zone ${seat === undefined ? "random" : `seat${seat}`}`;
  const [x, y] = [0, 1].map(
    (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length,
  );
  return el.g(
    {
      class: `shape ${piece ? `piece ${looks}` : objective ? "objective" : zone}${id === pen.selected ? " selected" : ""}`,
      "data-shape": id,
      "data-key": id,
    },
    outlineOf(shape, depth),
    el.text({ x, y: depth - y, dy: "0.3em" }, label),
  );
}

/** The shape that is being drawn, as far as the cursor. @param {Drawn} drawn */
function sketchView({ table: { width, depth } }) {
  const points = [...pen.points, pen.cursor];
  const form = formInHand();
  const [x, y] = pen.cursor;
  const round = form === "circle" ? { radius: distance(points[0], pen.cursor) } : undefined;
  return el.g(
    { class: "sketch", "data-key": "sketch" },
    points.length > 1 && outlineOf({ form: form === "box" ? "box" : "line", points, round }, depth),
    el.path({ class: "cross", d: `M0 ${depth - y}H${width}M${x} 0V${depth}` }),
  );
}

/** @type {(shape: Shape, table: Drawn["table"]) => Element} */
function handlesView({ id, points, round }, { width, depth }) {
  const all = round ? [points[0], [points[0][0] + round.radius, points[0][1]]] : points;
  return el.g(
    { "data-key": "handles" },
    all.map(([x, y], at) =>
      el.circle({
        class: "handle",
        cx: x,
        cy: depth - y,
        r: Math.max(width, depth) / 130,
        "data-shape": id,
        "data-handle": at,
      }),
    ),
  );
}

/** The edges that a goal leaves by. @param {Drawn} drawn */
function exitsView({ seats, table: { width, depth } }) {
  /** @type {Record<string, string>} */
  const edges = {
    north: `M0 0H${width}`,
    south: `M0 ${depth}H${width}`,
    west: `M0 0V${depth}`,
    east: `M${width} 0V${depth}`,
  };
  return el.path({
    class: "way-out",
    d: seats.flatMap(({ goals }) => goals.map(({ edge }) => edges[edge ?? ""] ?? "")).join(""),
  });
}

/** @param {Drawn} drawn */
function helpText(drawn) {
  const at = `The cross is at ${pen.cursor.join(", ")} cm.`;
  const keys = "By keyboard, the arrows move it, 10 cm with Shift, and Space puts a point.";
  if (!pen.tool) {
    const shape = shapesOf(drawn).find(({ id }) => id === pen.selected);
    return `${shape ? `${shape.label} is selected, at ${shape.points[0].join(", ")} cm. ` : ""}Drag a shape, or one of its handles. By keyboard, Space selects the next, the arrows move it, and Delete removes it.`;
  }
  const how =
    {
      point: "Click where it goes.",
      box: "Drag from one corner to the opposite one.",
      circle: "Drag from its centre to its edge.",
      line: "Drag a straight line. Or click each bend, and the end twice, or press Enter.",
    }[formInHand()] ?? "Click each corner, and the last one twice, or press Enter.";
  return `${how} ${at} ${keys}`;
}

/** @param {Drawn} drawn */
function toolsView({ seats }) {
  const kinds = editor.verdict?.kinds ?? [];
  const tools = [
    ...kinds.map(({ name, title }) => ({ name: `terrain ${name}`, title })),
    ...seats.map(({ name }, seat) => ({ name: `zone ${seat}`, title: `Zone for ${name}` })),
    { name: "objective", title: "Objective" },
  ];
  /** @param {string} tool */
  const take = (tool) => {
    const kind = kinds.find(({ name }) => tool === `terrain ${name}`);
    const form = kind?.linear || kind?.road ? "line" : pen.form === "line" ? "box" : pen.form;
    finish();
    setPen({ tool, form, points: [], selected: "" });
    /** @type {SVGElement | null} */ (document.querySelector(".board"))?.focus({
      preventScroll: true,
    });
  };
  const shapes = Object.entries(forms).map(([name, title]) => ({ name, title }));
  return el.div(
    { class: "tabs", role: "group", "aria-label": "Draw", "data-key": "tools" },
    [{ name: "", title: "Move" }, ...tools].map(({ name, title }) =>
      button(title, () => take(name), {
        "aria-pressed": String(pen.tool === name),
        "data-key": name,
      }),
    ),
    select(shapes, pen.form, (form) => setPen({ form, points: [] }), {
      "aria-label": "Shape of the terrain",
    }),
  );
}

/** @param {Drawn} drawn */
export function mapView(drawn) {
  const { width, depth } = drawn.table;
  const shapes = shapesOf(drawn);
  const selected = shapes.find(({ id }) => id === pen.selected);
  /** @type {(size: number, line: (at: number) => string) => string} */
  const every10 = (size, line) =>
    Array.from({ length: Math.floor(size / 10) }, (_, at) => line(10 * at + 10)).join("");
  // A key may be pressed before the last change has been drawn.
  const now = () => draft()?.drawn ?? drawn;
  const board = el.svg(
    {
      class: `board${pen.tool ? " drawing" : ""}${editor.picture ? " traced" : ""}`,
      viewBox: `0 0 ${width} ${depth}`,
      tabindex: 0,
      role: "application",
      "aria-label": "The table",
      "aria-describedby": "pen-help",
      onpointerdown: (event, svg) => press(event, svg, now()),
      onpointermove: (event) => moveTo(placeOf(event, now())),
      onpointerup: (event) => release(placeOf(event, now())),
      onpointercancel: () => setPen({ drag: undefined }),
      onkeydown: (event) => pressKey(event, now()),
    },
    el.rect({ class: "cloth", width, height: depth }),
    editor.picture &&
      el.image({
        href: editor.picture,
        width,
        height: depth,
        preserveAspectRatio: "none",
        "data-key": "picture",
      }),
    el.path({
      class: "squares",
      d:
        every10(width, (x) => `M${x} 0v${depth}`) +
        every10(depth, (y) => `M0 ${depth - y}h${width}`),
    }),
    exitsView(drawn),
    el.g(
      { "font-size": Math.max(width, depth) / 70, "data-key": "shapes" },
      shapes.map((shape) => shapeView(shape, depth)),
    ),
    selected && handlesView(selected, drawn.table),
    pen.tool && sketchView(drawn),
  );
  return el.div(
    { class: "map", "data-key": "map" },
    toolsView(drawn),
    board,
    el.small({ id: "pen-help", role: "status" }, helpText(drawn)),
    pen.points.length > 1 &&
      actions(button("Finish the shape", finish, { disabled: !hasEnoughPoints() })),
  );
}
