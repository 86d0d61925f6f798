// Saving the edits, after which the page works in the file that holds them.
import { call } from "./api.js";
import { slugOf } from "./controls.js";
import { edited, editHistory } from "./edits.js";
import { offeredFile, saveFile } from "./files.js";
import { kept, keyOf } from "./kept.js";
import { playableLists } from "./list_choices.js";
import { followProject } from "./project.js";
import { state, tell } from "./state.js";

/** Whether the catalogue is a file of the workbench's own that extends another. */
export const isOwnFile = () =>
  Boolean(state.game?.base) && state.project.replaceable.includes(state.catalogue);

/**
 * The edits are now in that file, and the rest of the work goes with them.
 * @param {string} file
 * @param {boolean} sameLists
 */
async function moveTo(file, sameLists) {
  const [from, to] = [keyOf(state.catalogue), keyOf(file)];
  Object.assign(editHistory(), { now: {}, past: [], future: [] });
  delete kept.edits[to];
  for (const work of [kept.lists, kept.scenarios, ...(sameLists ? [kept.matchups] : [])]) {
    if (from === to || !work[from]) continue;
    work[to] = work[from];
    delete work[from];
  }
  await followProject(file);
  tell(`Saved ${file}, which is now the chosen catalogue.`);
}

/** Returns whether it saved. @param {boolean} askName  Even if the catalogue is a file of the workbench's own. */
export async function saveEdits(askName = false) {
  if (isOwnFile() && !askName) {
    await call("POST", "files", { ...edited(), file: state.catalogue, replace: true });
    await moveTo(state.catalogue, true);
    return true;
  }
  const help = `It holds only your edits, and extends ${state.catalogue}, which stays as it is. Later edits can be saved in it too. No list is refilled by it.`;
  const file = await saveFile(
    { title: "Save the edits as a catalogue", help, file: offeredFile("what-if") },
    edited(),
  );
  if (file) await moveTo(file, true);
  return Boolean(file);
}

export async function saveWorkbook() {
  const own = playableLists().filter(({ group }) => group === "Yours");
  const lists = (state.game?.lists ?? []).filter(
    ({ name, problems }) => problems.length === 0 && own.some((list) => list.name === name),
  );
  const sheets =
    lists.length > 0 ? `, and these lists: ${lists.map(({ title }) => title).join(", ")}` : "";
  const file = await saveFile(
    {
      title: "Save the whole game as a workbook",
      help: `It depends on no other file, and holds the catalogue with your edits${sheets}.`,
      file: offeredFile(slugOf(state.game?.title ?? "") || "game", undefined, ".xlsx"),
    },
    { ...edited(), with_lists: lists.map(({ name }) => name) },
  );
  if (file) await moveTo(file, false);
}

/**
 * A list or a scenario that needs the edits can only be saved after them. Returns whether it now can be.
 * @param {string} route  Checks it.
 * @param {object} content
 */
export async function saveEditsIfNeeded(route, content) {
  if (edited().set.length === 0) return true;
  const isSound = await call("POST", route, { catalogue: state.catalogue, ...content }).then(
    ({ problems }) => problems.length === 0,
    () => false,
  );
  if (isSound) return true;
  tell("This needs your edits to the catalogue, so those are saved first.");
  return saveEdits();
}
