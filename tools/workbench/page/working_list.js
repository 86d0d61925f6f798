// The list that is being built. The server adds it up and holds it to its limits.
import { call, problemsOf } from "./api.js";
import { namesIn, numberIn } from "./controls.js";
import { edited } from "./edits.js";
import { keep, kept, keyOf } from "./kept.js";
import { changes, redraw, state } from "./state.js";

/** @import { Line, Problem } from "./api.js" */
/**
 * @typedef {object} WorkingList
 * @property {string} name
 * @property {string} faction
 * @property {string} limit
 * @property {Line[]} units
 * @property {{file: string, name: string, content: string}} [origin]  As it was read, or last saved.
 */
/**
 * @typedef {object} Costing
 * @property {number} points
 * @property {number} size
 * @property {[number, number]} sizes
 * @property {{title: string, points: number, additions: Record<string, string>, options: import("./api.js").Part[]}[]} lines
 * @property {{text: string, held: string, met: boolean}[]} limits
 * @property {string[]} notes
 * @property {Problem[]} problems
 * @property {string} operand
 * @property {string[]} set
 */

/** @type {Costing | undefined} */
export let costing;
/** @type {Problem[]} */
export let problems = [];
let asked = 0;
let answered = 0;

/** @returns {WorkingList} */
export function ownList(catalogue = state.catalogue) {
  const faction = state.game?.choices?.factions[0]?.name ?? "";
  return (
    kept.lists[keyOf(catalogue)] ?? {
      name: "My list",
      faction,
      limit: String(state.game?.usual_points ?? ""),
      units: [],
    }
  );
}

/** @param {WorkingList} list */
export function listDocument({ name, faction, limit, units } = ownList()) {
  return {
    name: name.trim() || "My list",
    faction: faction || null,
    points_limit: limit.trim() ? numberIn(limit) : null,
    units,
  };
}

/**
 * What to remember of a list that is in that file.
 * @param {WorkingList} list
 * @param {string} file
 */
export const originOf = (list, file) => ({
  file,
  name: list.name,
  content: JSON.stringify(listDocument(list)),
});

/** Whether it is as it was read, or last saved. @param {WorkingList} list */
export const isUnchanged = (list) => JSON.stringify(listDocument(list)) === list.origin?.content;

/** @param {WorkingList} list */
export const isUnsaved = (list) => list.units.length > 0 && !isUnchanged(list);

/** Under any catalogue. */
export const hasUnsavedList = () => Object.values(kept.lists).some(isUnsaved);

async function addUp() {
  const own = (asked += 1);
  /** @type {[Costing | undefined, Problem[]]} */
  let found = [undefined, []];
  try {
    if (ownList().units.length > 0)
      found = [
        await call("POST", "list", {
          ...edited(),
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

/** The costing, once it has caught up with the list. */
export async function latestCosting() {
  if (answered !== asked) await addUp();
  return costing;
}

/**
 * @param {Partial<WorkingList>} change
 * @param {string} catalogue
 */
export function revise(change, catalogue = state.catalogue) {
  kept.lists[keyOf(catalogue)] = { ...ownList(catalogue), ...change };
  keep();
  addUp();
  redraw();
}

/**
 * @param {number} at
 * @param {Line[]} lines  That take its place.
 */
export const replaceLine = (at, ...lines) =>
  revise({ units: ownList().units.toSpliced(at, 1, ...lines) });

/**
 * @param {Line} line
 * @param {string} key
 * @returns {Line}
 */
export const without = (line, key) =>
  Object.fromEntries(Object.entries(line).filter(([other]) => other !== key));

/**
 * The list follows a row of the catalogue to its new name.
 * @param {string} table
 * @param {string} from
 * @param {string} to
 */
export function followRename(table, from, to) {
  const { faction, units } = ownList();
  /** @type {(name: string, place: number) => string} */
  const followed = (name, place) =>
    name === from && (place === 0) === (table === "troops") ? to : name;
  if (table === "factions") revise({ faction: faction === from ? to : faction });
  else if (units.length > 0)
    revise({
      units: units.map((line) =>
        line.troop ? { ...line, troop: namesIn(line.troop).map(followed).join("+") } : line,
      ),
    });
}

/** @param {string} troop */
export function addTroop(troop) {
  const { units } = ownList();
  const at = units.findIndex(
    (line) =>
      line.troop === troop && Object.keys(line).every((key) => key === "troop" || key === "count"),
  );
  if (at < 0) revise({ units: [...units, { troop, count: 1 }] });
  else replaceLine(at, { troop, count: Number(units[at].count ?? 1) + 1 });
}

/**
 * The leader gets a line of his own.
 * @param {number} at
 * @param {boolean} leads
 */
export function appoint(at, leads) {
  const units = ownList().units.map((line) => without(line, "leader"));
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
