// What lies on a scenario's table, as shapes that can be moved and reshaped in one way.
import { capitalised } from "./controls.js";

/** @import { Box, Drawn, Objective, Piece, Point } from "./scenario.js" */
/**
 * @typedef {object} Shape  It alters the scenario that it was made from.
 * @property {string} id
 * @property {string} label
 * @property {"box" | "circle" | "polygon" | "line"} form
 * @property {Point[]} points  A box has two corners, and a circle has its centre.
 * @property {(points: Point[]) => void} place
 * @property {{radius: number}} [round]
 * @property {() => void} [remove]
 * @property {Piece} [piece]
 * @property {Objective} [objective]
 * @property {number} [seat]  Whose zone it is.
 */

/** @param {Point[]} corners @returns {Box} */
export function boxBetween([[left, bottom], [right, top]]) {
  return {
    x: [Math.min(left, right), Math.max(left, right)],
    y: [Math.min(bottom, top), Math.max(bottom, top)],
  };
}

/** @param {Box} box @returns {Point[]} */
export const cornersOf = ({ x, y }) => [
  [x[0], y[0]],
  [x[1], y[0]],
  [x[1], y[1]],
  [x[0], y[1]],
];

/** @param {Box} box @returns {Pick<Shape, "form" | "points" | "place">} */
const boxShape = (box) => ({
  form: "box",
  points: [
    [box.x[0], box.y[0]],
    [box.x[1], box.y[1]],
  ],
  place: (points) => Object.assign(box, boxBetween(points)),
});

/** @param {{at: Point, radius: number}} round @returns {Pick<Shape, "form" | "points" | "place" | "round">} */
const circleShape = (round) => ({
  form: "circle",
  points: [round.at],
  place: ([at]) => (round.at = at),
  round,
});

/** @param {Piece} piece @returns {Pick<Shape, "form" | "points" | "place" | "round">} */
function pieceShape(piece) {
  if (piece.circle) return circleShape(piece.circle);
  const form = piece.line ? "line" : "polygon";
  return { form, points: piece[form] ?? [], place: (points) => (piece[form] = points) };
}

/**
 * @param {Drawn} drawn
 * @returns {Shape[]}  From the lowest to the highest.
 */
export function shapesOf(drawn) {
  const { seats, terrain = [], objectives, random_terrain: random } = drawn;
  const zones = seats.flatMap(({ name, deploy, reserves }, seat) =>
    [deploy, reserves?.deploy ?? []].flatMap((boxes, late) =>
      boxes.map((box, at) => ({
        id: `zone-${seat}-${late}-${at}`,
        label: `${late ? "Reserves" : "Zone"}${boxes.length > 1 ? ` ${at + 1}` : ""} of ${name}`,
        ...boxShape(box),
        remove: boxes.length > 1 ? () => boxes.splice(at, 1) : undefined,
        seat,
      })),
    ),
  );
  const scatter = random?.within
    ? [
        {
          id: "random",
          label: "Random terrain",
          ...boxShape(random.within),
          remove: () => delete random.within,
        },
      ]
    : [];
  const pieces = terrain.map((piece, at) => {
    const alike = terrain.filter(({ kind }) => kind === piece.kind);
    return {
      id: `piece-${at}`,
      label:
        capitalised(piece.kind.replaceAll("-", " ")) +
        (alike.length > 1 ? ` ${alike.indexOf(piece) + 1}` : ""),
      ...pieceShape(piece),
      remove: () => terrain.splice(at, 1),
      piece,
    };
  });
  const marks = objectives.map((objective, at) => ({
    id: `objective-${at}`,
    label: objective.name,
    ...circleShape(objective),
    remove: () => objectives.splice(at, 1),
    objective,
  }));
  return [...scatter, ...zones, ...pieces, ...marks];
}

/** To a millimetre. @param {number} length */
export const tidy = (length) => Math.round(10 * length) / 10;

/** @type {(point: Point, table: Drawn["table"]) => Point} */
export const onTable = ([x, y], { width, depth }) => [
  tidy(Math.min(Math.max(x, 0), width)),
  tidy(Math.min(Math.max(y, 0), depth)),
];

/**
 * Moves it as far that way as the table allows.
 * @param {Shape} shape
 * @param {Point} step
 * @param {Drawn["table"]} table
 */
export function slide({ points, place }, step, { width, depth }) {
  const [across, up] = [width, depth].map((size, axis) => {
    const all = points.map((point) => point[axis]);
    return Math.min(Math.max(step[axis], -Math.min(...all)), size - Math.max(...all));
  });
  place(points.map(([x, y]) => [tidy(x + across), tidy(y + up)]));
}

/** All that is on the table keeps its place in proportion. @type {(drawn: Drawn, table: Drawn["table"]) => void} */
export function resizeTable(drawn, table) {
  const [across, up] = [table.width / drawn.table.width, table.depth / drawn.table.depth];
  for (const { points, place } of shapesOf(drawn))
    place(points.map(([x, y]) => onTable([x * across, y * up], table)));
  drawn.table = table;
}
