// What the views share: the project, and the chosen catalogue as it stands with its edits.
import { problemsOf } from "./api.js";

/** @import { Game, Problem } from "./api.js" */
/** @typedef {{text: string, problems: Problem[], link?: {text: string, act: () => unknown}}} Notice */

export const state = {
  /** @type {import("./api.js").Project} */
  project: {
    stamp: "",
    folder: null,
    parent_of_new: "",
    projects: [],
    versions: [],
    replaceable: [],
    systems: [],
    inputs: [],
  },
  catalogue: "",
  /** @type {Game | undefined} */
  game: undefined,
  /** Why the catalogue cannot be read at all. @type {Problem[]} */
  unread: [],
  /** What was last done, or what went wrong in doing it. @type {Notice | undefined} */
  notice: undefined,
};

export const viewTitles = {
  game: "Game",
  lists: "Lists",
  scenario: "Scenario",
  studies: "Studies",
  runs: "History",
};

/** The view that the address names, and what follows it there. */
export function route() {
  const [, view, ...parts] = location.hash.split("/");
  return {
    view: /** @type {keyof viewTitles} */ (Object.hasOwn(viewTitles, view) ? view : "game"),
    parts,
  };
}

/** Its events are `redraw`, `edit` when the edits change, and `game` once that has been read again. */
export const changes = new EventTarget();
export const redraw = () => changes.dispatchEvent(new Event("redraw"));

/** With no text, it takes the notice away. @type {(text?: string, problems?: Problem[], link?: Notice["link"]) => void} */
export function tell(text, problems = [], link = undefined) {
  state.notice = text === undefined ? undefined : { text, problems, link };
  redraw();
}

/** Shows whatever goes wrong. @param {() => Promise<unknown>} action */
export const attempt = (action) => action().catch((error) => tell("", problemsOf(error)));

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

/** That a catalogue skipped a sheet is no news if the sheet is a list. @param {string} note */
export const isWorthShowing = (note) =>
  !state.project.inputs.some(
    ({ name }) =>
      name.includes("#") &&
      note.replace(/^note: /, "").startsWith(`${name}: the catalogue skipped`),
  );
