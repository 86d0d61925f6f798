// The work that no file holds yet. It outlasts a reload of the page, and the project keeps a copy, so that it opens as it was left.
import { call } from "./api.js";

/**
 * @typedef {object} Kept  All but the first three are by catalogue.
 * @property {number} format
 * @property {string} [catalogue]
 * @property {string} [view]
 * @property {Record<string, import("./edits.js").EditHistory>} edits
 * @property {Record<string, import("./working_list.js").WorkingList>} lists
 * @property {Record<string, {lists?: string[], scenario?: string}>} matchups
 * @property {Record<string, import("./scenario.js").Draft>} scenarios
 */

const format = 1;
/** @returns {Kept} */
const nothing = () => ({ format, edits: {}, lists: {}, matchups: {}, scenarios: {} });

export const kept = nothing();
/** The key of a catalogue's work, which cannot be one that every object has. @param {string} name */
export const keyOf = (name) => `catalogue ${name}`;

/** The parts that a later release wrote, which this one leaves alone. @type {Set<string>} */
const foreign = new Set();
/** @type {Map<string, object>} */
const unwritten = new Map();
let [hasFolder, writing] = [false, false];

/** Nothing, unless the project has that part in a form that can be read. @param {string} part */
export async function readPart(part) {
  if (!hasFolder) return undefined;
  try {
    const found = JSON.parse((await call("GET", `kept?part=${part}`)).text ?? "{}");
    if (found.format > format) foreign.add(part);
    return found.format === format ? found : undefined;
  } catch {
    return undefined;
  }
}

/**
 * It is only a convenience, so a folder that cannot be written is no fault. The browser still asks
 * before it closes a tab with work that is not saved.
 * @param {string} part
 * @param {object} content
 */
export async function writePart(part, content) {
  if (!hasFolder || foreign.has(part)) return;
  unwritten.set(part, { ...content, format });
  if (writing) return;
  writing = true;
  for (const [name, latest] of unwritten) {
    unwritten.delete(name);
    await call("PUT", `kept?part=${name}`, latest).catch(() => {});
  }
  writing = false;
}

export function keep() {
  sessionStorage.setItem(location.search, JSON.stringify(kept));
  writePart("work", kept);
}

/**
 * Takes up this tab's work, or else what was left in the project.
 * @param {boolean} isProject
 * @param {boolean} fromTab
 */
export async function restore(isProject, fromTab) {
  hasFolder = isProject;
  const own = fromTab ? sessionStorage.getItem(location.search) : null;
  const left = await readPart("work");
  /** @type {Kept} */
  const found = { ...nothing(), ...(own ? JSON.parse(own) : left) };
  // Work on a shipped game stays when a project is opened.
  for (const part of /** @type {const} */ (["edits", "lists", "matchups", "scenarios"]))
    Object.assign(found, { [part]: { ...kept[part], ...found[part] } });
  Object.assign(kept, found);
}
