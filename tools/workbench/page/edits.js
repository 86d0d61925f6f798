// The edits to the chosen catalogue, and their undoing.
import { call } from "./api.js";
import { keep, kept, keyOf } from "./kept.js";
import { changes, redraw, state } from "./state.js";

/** @typedef {Record<string, string>} Edits  Each new value, by its key. */
/** @typedef {{now: Edits, past: Edits[], future: Edits[]}} EditHistory */

const mostUndone = 50;

export const editHistory = () =>
  (kept.edits[keyOf(state.catalogue)] ??= { now: {}, past: [], future: [] });

/** @param {{key: string, value: string}} edit */
export const settingOf = ({ key, value }) => `${key}=${value}`;
/** The edits as `KEY=VALUE`. */
export const settings = () =>
  Object.entries(editHistory().now).map(([key, value]) => settingOf({ key, value }));
/** The catalogue with its edits, as the server is told of it. */
export const edited = () => ({ catalogue: state.catalogue, set: settings() });

/** To any catalogue. */
export const hasUnsavedEdits = () =>
  Object.values(kept.edits).some(({ now }) => Object.keys(now).length > 0);

/** @type {(one: Edits, other?: Edits) => boolean} */
const areAlike = (one, other) => JSON.stringify(one) === JSON.stringify(other);
/** @param {import("./api.js").Edit[]} edits */
const byKey = (edits) => Object.fromEntries(edits.map(({ key, value }) => [key, value]));

/** Takes the server's way of stating the same edits, which has none that changes nothing. @param {import("./api.js").Edit[]} fewest */
export function restateEdits(fewest) {
  const history = editHistory();
  if (areAlike(byKey(fewest), history.now)) return;
  history.now = byKey(fewest);
  if (areAlike(history.now, history.past.at(-1))) history.past.pop();
  keep();
}

/**
 * @param {"past" | "future"} from
 * @param {"past" | "future"} to
 */
function stepEdits(from, to) {
  const history = editHistory();
  const edits = history[from].pop();
  if (!edits) return;
  history[to] = [...history[to], history.now].slice(-mostUndone);
  history.now = edits;
  keep();
  changes.dispatchEvent(new Event("edit"));
  redraw();
}

export const undo = () => stepEdits("past", "future");
export const redo = () => stepEdits("future", "past");

/** @param {Edits} edits */
export function setEdits(edits) {
  if (areAlike(edits, editHistory().now)) return;
  editHistory().future = [edits];
  redo();
}

/** @type {(key: string, value: string) => void} */
export const edit = (key, value) => setEdits({ ...editHistory().now, [key]: value });

/** @param {string} key */
export const takeBack = (key) =>
  setEdits(
    Object.fromEntries(Object.entries(editHistory().now).filter(([other]) => other !== key)),
  );

/**
 * Adds, copies, renames or removes a row. Returns the new row's names.
 * @param {{do: string, table: string, from?: string[], to?: string[]}} change
 * @returns {Promise<string[]>}
 */
export async function changeRow(change) {
  const { edits, row } = await call("POST", "rows", { ...edited(), change });
  setEdits(byKey(edits));
  return row;
}
