// What the views share: the project, the chosen catalogue, and the edits to it.
import { call, problemsOf } from "./api.js";

/** @import { Game, Problem } from "./api.js" */
/** @typedef {Record<string, string>} Edits  Each new value, by its key. */
/** @typedef {{now: Edits, past: Edits[], future: Edits[], saved?: {file: string, edits: Edits}}} EditHistory */
/** @typedef {{text: string, problems: Problem[], link?: {text: string, act: () => unknown}}} Notice */

export const state = {
  /** @type {import("./api.js").Project} */
  project: {
    stamp: "",
    folder: null,
    parent_of_new: "",
    versions: [],
    replaceable: [],
    systems: [],
    inputs: [],
  },
  catalogue: "",
  /** As its files have it. @type {Game | undefined} */
  original: undefined,
  /** With the edits. @type {Game | undefined} */
  game: undefined,
  /** Why the catalogue cannot be read at all. @type {Problem[]} */
  unread: [],
  /** Why the edits cannot be made. @type {Problem[]} */
  refused: [],
  /** Whether `game` is yet to follow a change. */
  loading: false,
  /** What was last done, or what went wrong in doing it. @type {Notice | undefined} */
  notice: undefined,
};

/** Its events are `redraw`, and `game` once the catalogue or its edits have been read again. */
export const changes = new EventTarget();
export const redraw = () => changes.dispatchEvent(new Event("redraw"));

/** They outlast a reload of the page. @type {{catalogue?: string, edits: Record<string, EditHistory>}} */
const kept = JSON.parse(sessionStorage.getItem(location.search) ?? '{"edits": {}}');
const keep = () => sessionStorage.setItem(location.search, JSON.stringify(kept));

export const editHistory = () =>
  (kept.edits[`catalogue ${state.catalogue}`] ??= { now: {}, past: [], future: [] });
/** The edits as `KEY=VALUE`. */
export const settings = () =>
  Object.entries(editHistory().now).map(([key, value]) => `${key}=${value}`);

/**
 * @param {EditHistory} history
 * @param {EditHistory["saved"]} saved
 */
export function noteSavedEdits(history, saved) {
  history.saved = saved;
  keep();
}

/** To any catalogue. */
export const hasUnsavedEdits = () =>
  Object.values(kept.edits).some(
    ({ now, saved }) =>
      Object.keys(now).length > 0 && JSON.stringify(now) !== JSON.stringify(saved?.edits),
  );

/** With no text, it takes the notice away. @type {(text?: string, more?: Partial<Notice>) => void} */
export function tell(text, more) {
  state.notice = text === undefined ? undefined : { text, problems: [], ...more };
  redraw();
}

/** Shows whatever goes wrong. @param {() => Promise<unknown>} action */
export const attempt = (action) =>
  action().catch((error) => tell("", { problems: problemsOf(error) }));

/**
 * The project's inputs of one kind, and then the shipped ones, that may suit the game's rule system.
 * @param {string} kind
 * @param {string} [system]
 */
export function inputsOf(kind, system = state.game?.system) {
  return state.project.inputs.filter(
    (input) => input.kind === kind && (!input.system || !system || input.system === system),
  );
}

/** @param {import("./api.js").Input} input */
export const choiceOf = ({ name, shipped }) => ({
  name,
  title: name,
  group: shipped ? "Shipped" : "Yours",
});

/**
 * The lists that can be played under the catalogue as its files have it. The user's own come first,
 * and the one with most of the catalogue's first troop leads, so that an edit to that troop shows.
 */
export function playableLists() {
  const shippedNames = new Set(
    inputsOf("list").flatMap(({ name, shipped }) => (shipped ? name : [])),
  );
  const troop = state.original?.choices?.troops[0]?.name;
  /** @param {import("./api.js").List} list */
  const rank = ({ name, units = [] }) =>
    units.reduce(
      (sum, line) => sum - (line.troop === troop ? (line.count ?? 1) : 0),
      shippedNames.has(name) ? 100 : 0,
    );
  const lists = (state.original?.lists ?? []).filter((list) => list.problems.length === 0);
  const [first] = lists.toSorted((one, other) => rank(one) - rank(other));
  return [...new Set(first ? [first, ...lists] : [])].map(({ name, title, points }) => {
    const shipped = shippedNames.has(name);
    const alike = lists.filter((other) => other.title === title).length > 1;
    return {
      name,
      title: `${alike ? name : title} (${points} points)`,
      group: shipped ? "Shipped" : "Yours",
      shipped,
    };
  });
}

let reads = 0;

/** @param {boolean} fromFiles  Whether more than the edits may have changed. */
async function readGame(fromFiles) {
  const read = (reads += 1);
  const { catalogue } = state;
  const system =
    state.project.inputs.find((input) => input.name === catalogue)?.system ||
    state.project.systems[0].name;
  const lists = inputsOf("list", system).map((list) => list.name);
  const set = settings();
  const stale = fromFiles || state.loading || state.unread.length > 0;
  state.loading = true;
  /** @type {Partial<typeof state>} */
  const found = { unread: [], refused: [], loading: false };
  try {
    found.game = found.original = stale
      ? await call("POST", "game", { catalogue, lists })
      : state.original;
    if (set.length > 0) found.game = await call("POST", "game", { catalogue, lists, set });
  } catch (error) {
    found[found.original ? "refused" : "unread"] = problemsOf(error);
  }
  if (read !== reads) return;
  Object.assign(state, found);
  changes.dispatchEvent(new Event("game"));
  redraw();
}

/** @param {string} name */
export function chooseCatalogue(name) {
  if (name !== state.catalogue) state.original = state.game = undefined;
  kept.catalogue = state.catalogue = name;
  keep();
  redraw();
  return readGame(true);
}

/** The catalogues, and the files that would be if they could be read. */
export const catalogues = () =>
  state.project.inputs.filter(
    ({ name, kind }) =>
      kind === "catalogue" ||
      (kind === "unread" && (name === state.catalogue || /\.(toml|xlsx|ods)$/i.test(name))),
  );

/**
 * Reads the project again, if any of its files has changed.
 * @param {string} [wanted]  A file to show if it is a catalogue.
 */
export async function followProject(wanted) {
  const project = await call("GET", `project?unless=${wanted ? "" : state.project.stamp}`);
  if (!project.inputs) return;
  const ownGame = () =>
    catalogues().find((input) => input.kind === "catalogue" && !input.shipped && !input.extends);
  const [first, hadOwn] = [!state.project.stamp, ownGame()];
  state.project = project;
  const known = catalogues();
  const usual = ownGame() ?? known[0];
  // A program may save a file by removing it first, so the chosen one is not given up.
  let current = first
    ? known.find((input) => input.name === kept.catalogue)?.name
    : state.catalogue;
  if (
    !first &&
    !hadOwn &&
    ownGame() &&
    known.some((input) => input.name === current && input.shipped)
  )
    current = undefined;
  await chooseCatalogue(
    known.find((input) => input.name === wanted)?.name ?? current ?? usual.name,
  );
}

/**
 * @param {"past" | "future"} from
 * @param {"past" | "future"} to
 */
function stepEdits(from, to) {
  const history = editHistory();
  const edits = history[from].pop();
  if (!edits) return;
  history[to].push(history.now);
  history.now = edits;
  keep();
  readGame(false);
  redraw();
}

export const undo = () => stepEdits("past", "future");
export const redo = () => stepEdits("future", "past");

/** @param {Edits} edits */
export function setEdits(edits) {
  if (JSON.stringify(edits) === JSON.stringify(editHistory().now)) return;
  editHistory().future = [edits];
  redo();
}

/** The cell as its file has it, and what it is called. @param {string} key */
export function originalCell(key) {
  for (const { title, columns, rows } of state.original?.tables ?? []) {
    for (const { head, cells } of rows) {
      const at = cells.findIndex((cell) => cell.key === key);
      if (at >= 0)
        return {
          ...cells[at],
          label:
            columns.length > 1 ? `${head.text}, ${columns[at].heading}` : `${title}, ${head.text}`,
        };
    }
  }
  return undefined;
}

/** That a catalogue skipped a sheet is no news if the sheet is a list. @param {string} note */
export const isWorthShowing = (note) =>
  !state.project.inputs.some(
    ({ name }) =>
      name.includes("#") &&
      note.replace(/^note: /, "").startsWith(`${name}: the catalogue skipped`),
  );

/**
 * @param {string} key
 * @param {string} value  Nothing, or the original's, takes the edit back.
 */
export function edit(key, value) {
  const edits = { ...editHistory().now, [key]: value };
  if (value === "" || value === originalCell(key)?.text) delete edits[key];
  setEdits(edits);
}
