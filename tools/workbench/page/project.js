// Following the project's files, and reading the chosen catalogue.
import { call, problemsOf } from "./api.js";
import { edited, restateEdits } from "./edits.js";
import { keep, kept, restore } from "./kept.js";
import { changes, inputsOf, redraw, state } from "./state.js";

let reads = 0;

async function readGame() {
  const read = (reads += 1);
  const system = state.project.inputs.find(({ name }) => name === state.catalogue)?.system;
  const lists = inputsOf("list", system || state.project.systems[0].name).map(({ name }) => name);
  const found = await call("POST", "game", { ...edited(), lists }).then(
    (game) => ({ game, unread: [] }),
    (error) => ({ game: undefined, unread: problemsOf(error) }),
  );
  if (read !== reads) return;
  Object.assign(state, found);
  if (state.game) restateEdits(state.game.edits);
  changes.dispatchEvent(new Event("game"));
  redraw();
}

changes.addEventListener("edit", readGame);

/** @param {string} name */
function showCatalogue(name) {
  if (name !== state.catalogue) [state.game, state.unread] = [undefined, []];
  state.catalogue = name;
  redraw();
  return readGame();
}

/** @param {string} name */
export function chooseCatalogue(name) {
  kept.catalogue = name;
  keep();
  return showCatalogue(name);
}

/** The catalogues, and the files that would be if they could be read. */
export const catalogues = () =>
  state.project.inputs.filter(
    ({ name, kind }) =>
      kind === "catalogue" ||
      (kind === "unread" && (name === state.catalogue || /\.(toml|xlsx|ods)$/i.test(name))),
  );

const ownGame = () =>
  catalogues().find((input) => input.kind === "catalogue" && !input.shipped && !input.extends);

/**
 * Reads the project again, if any of its files has changed.
 * @param {string} [wanted]  A file to show if it is a catalogue.
 */
export async function followProject(wanted) {
  /** @type {import("./api.js").Project} */
  const project = await call("GET", `project?unless=${wanted ? "" : state.project.stamp}`);
  if (!project.inputs) return;
  const [first, hadOwn] = [!state.project.stamp, ownGame()];
  const opened = first || project.folder !== state.project.folder;
  if (opened) await restore(Boolean(project.folder), first);
  state.project = project;
  const known = catalogues();
  /** @param {string} [name] */
  const called = (name) => known.find((input) => input.name === name);
  if (wanted && called(wanted)) return chooseCatalogue(wanted);
  // A program may save a file by removing it first, so the chosen one is not given up.
  let current = opened ? called(kept.catalogue)?.name : state.catalogue;
  if (!opened && !hadOwn && ownGame() && called(current)?.shipped) current = undefined;
  return showCatalogue(current ?? (ownGame() ?? called(state.catalogue) ?? known[0]).name);
}

/** One of those that were found where the workbench was started. @param {string} name */
export async function openProject(name) {
  await call("POST", "project", { open: name });
  delete kept.catalogue;
  await followProject();
  location.hash = kept.view ?? "#/game";
}
