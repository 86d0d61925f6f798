// The list that is being built. The server adds it up and holds it to its limits.
import { call, problemsOf } from "./api.js";
import { changes, redraw, settings, state } from "./state.js";

/** @typedef {import("./api.js").Line} Line */
/** @typedef {import("./api.js").Problem} Problem */
/** @typedef {{name: string, faction: string, limit: string, units: Line[]}} Draft */
/**
 * @typedef {object} Costing
 * @property {number} points
 * @property {number} size
 * @property {[number, number]} sizes
 * @property {{title: string, points: number}[]} lines
 * @property {{text: string, count: number, met: boolean}[]} limits
 * @property {string[]} notes
 * @property {Problem[]} problems
 * @property {string} operand
 * @property {string[]} set
 */

/** One for each catalogue. They outlast a reload of the page. @type {Map<string, Draft>} */
const drafts = new Map(JSON.parse(sessionStorage.getItem(`lists ${location.search}`) ?? "[]"));
/** @type {Costing | undefined} */
export let costing;
/** @type {Problem[]} */
export let problems = [];
let asked = 0;
let answered = 0;

/** @returns {Draft} */
export function draft() {
  const faction = state.game?.choices?.factions[0]?.name ?? "";
  return (
    drafts.get(state.catalogue) ?? {
      name: "My list",
      faction,
      limit: String(state.game?.usual_points ?? ""),
      units: [],
    }
  );
}

export function listDocument() {
  const { name, faction, limit, units } = draft();
  return {
    name: name.trim() || "My list",
    faction: faction || null,
    points_limit: limit.trim() ? Number(limit) || limit : null,
    units,
  };
}

async function addUp() {
  const own = (asked += 1);
  /** @type {[Costing | undefined, Problem[]]} */
  let found = [undefined, []];
  try {
    if (draft().units.length > 0)
      found = [
        await call("POST", "list", {
          catalogue: state.catalogue,
          set: settings(),
          list: listDocument(),
        }),
        [],
      ];
  } catch (error) {
    found = [undefined, problemsOf(error)];
  }
  if (own !== asked) return;
  [costing, problems] = found;
  answered = own;
  redraw();
}

changes.addEventListener("game", addUp);

/** The costing, once it has caught up with the draft. */
export async function latestCosting() {
  if (answered !== asked) await addUp();
  return costing;
}

/** @param {Partial<Draft>} change */
export function revise(change) {
  drafts.set(state.catalogue, { ...draft(), ...change });
  sessionStorage.setItem(`lists ${location.search}`, JSON.stringify([...drafts]));
  addUp();
  redraw();
}

/**
 * @param {number} at
 * @param {Line[]} lines  That take its place.
 */
export const replaceLine = (at, ...lines) =>
  revise({ units: draft().units.toSpliced(at, 1, ...lines) });

/**
 * @param {Line} line
 * @param {string} key
 * @returns {Line}
 */
export const without = (line, key) =>
  Object.fromEntries(Object.entries(line).filter(([other]) => other !== key));

/** @param {string} troop */
export function addTroop(troop) {
  const { units } = draft();
  const at = units.findIndex(
    (line) =>
      line.troop === troop && Object.keys(line).every((key) => key === "troop" || key === "count"),
  );
  if (at < 0) revise({ units: [...units, { troop, count: 1 }] });
  else replaceLine(at, { troop, count: (units[at].count ?? 1) + 1 });
}

/**
 * The leader gets a line of his own.
 * @param {number} at
 * @param {boolean} leads
 */
export function appoint(at, leads) {
  const units = draft().units.map((line) => without(line, "leader"));
  const others = Number(units[at].count ?? 1) - 1;
  if (leads)
    units.splice(
      at,
      1,
      { ...units[at], count: 1, leader: true },
      ...(others > 0 ? [{ ...units[at], count: others }] : []),
    );
  revise({ units });
}
