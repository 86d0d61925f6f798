// Saving the edits, after which the page works in the file that holds them.
import { call } from "./api.js";
import { folded, slugOf } from "./controls.js";
import { edited, editHistory } from "./edits.js";
import { offeredFile, saveFile } from "./files.js";
import { kept, keyOf } from "./kept.js";
import { listChoices } from "./list_choices.js";
import { followProject } from "./project.js";
import { state, tell } from "./state.js";

const isWorkbook = () => state.catalogue.endsWith(".xlsx");
/** @param {string} list */
const isSheet = (list) => list.startsWith(`${state.catalogue}#`);

/** Whether the catalogue is a workbook that Muster made, or a file of saved edits, and nobody has changed it since. */
export const isOwnFile = () =>
  (isWorkbook() || Boolean(state.game?.base && state.game.holds_edits)) &&
  state.project.replaceable.includes(state.catalogue);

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

/** The user's lists that go in a workbook, one of each name, and the files of those that cannot. */
function listsForWorkbook() {
  const own = listChoices([])
    .filter(({ group }) => group === "Yours")
    .flatMap(({ name }) => state.game?.lists.find((list) => list.name === name) ?? []);
  const sound = own.filter(({ problems }) => problems.length === 0);
  return {
    lists: sound.filter(
      ({ name, title }) =>
        isSheet(name) ||
        sound.find((other) => folded(other.title) === folded(title))?.name === name,
    ),
    faulty: own.filter(({ problems }) => problems.length > 0).map(({ name }) => name),
  };
}

/**
 * Returns whether it saved.
 * @param {{askName?: boolean, reason?: string}} manner  It asks for a name in any case, unless the catalogue is a file of the workbench's own.
 */
export async function saveEdits({ askName = false, reason = "" } = {}) {
  const sheets = (state.game?.lists ?? []).filter(({ name }) => isSheet(name));
  if (isOwnFile() && !askName && sheets.every(({ problems }) => problems.length === 0)) {
    const whole = isWorkbook() && { with_lists: sheets.map(({ name }) => name) };
    await call("POST", "files", { ...edited(), ...whole, file: state.catalogue, replace: true });
    await moveTo(state.catalogue, true);
    return true;
  }
  const help = `${reason}It holds only your edits, and extends ${state.catalogue}, which stays as it is. Later edits are saved in it too. No list is refilled by it.`;
  const file = await saveFile(
    { title: "Save the edits as a catalogue", help, file: offeredFile("what-if") },
    edited(),
  );
  if (file) await moveTo(file, true);
  return Boolean(file);
}

export async function saveWorkbook() {
  const { lists, faulty } = listsForWorkbook();
  const sheets =
    lists.length > 0 ? `, and these lists: ${lists.map(({ title }) => title).join(", ")}` : "";
  const left =
    faulty.length > 0 ? ` These have problems, and are left out: ${faulty.join(", ")}.` : "";
  const file = await saveFile(
    {
      title: "Save the whole game as a workbook",
      help: `It depends on no other file, and holds the catalogue with your edits${sheets}.${left}`,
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
  return saveEdits({
    reason: `The ${route} needs your edits to the catalogue, so those are saved first, in this file. `,
  });
}
