// The scenario that is being drawn. It has the keys of a scenario's file, and the server checks it.
import { call, problemsOf, resultOf } from "./api.js";
import { slugOf } from "./controls.js";
import { edited, settings } from "./edits.js";
import { announce, offeredFile, saveFile } from "./files.js";
import { keep, kept, keyOf, readPart, writePart } from "./kept.js";
import { queueRun } from "./runs.js";
import { saveEditsIfNeeded } from "./saving.js";
import { changes, inputsOf, redraw, state } from "./state.js";

/** @import { Choice, Estimate, Problem, Run } from "./api.js" */
/**
 * @typedef {[number, number]} Point  In cm from the south-west corner.
 * @typedef {{x: Point, y: Point}} Box
 * @typedef {{kind: string, polygon?: Point[], line?: Point[], width?: number | string, circle?: {at: Point, radius: number}}} Piece
 * @typedef {{name: string, at: Point, radius: number, movable?: boolean}} Objective
 * @typedef {{do: string, objective?: string, who?: string, count?: number | string, edge?: string, points?: number | string, each_turn?: boolean, wins?: boolean}} Goal
 * @typedef {{name: string, deploy: Box[], goals: Goal[], reserves?: {turn: number | string, share: number | string, deploy?: Box[]}}} Seat
 *
 * @typedef {object} Drawn  Any other keys are kept as they are.
 * @property {string} name
 * @property {number | string | (number | string)[]} turns
 * @property {boolean} swap_seats
 * @property {string} [first_turn]
 * @property {{width: number, depth: number}} table
 * @property {Seat[]} seats
 * @property {Objective[]} objectives
 * @property {Piece[]} [terrain]
 * @property {{pieces: (number | string)[] | number, kinds?: string[] | string, within?: Box}} [random_terrain]
 * @property {string[] | string} [specials]
 *
 * @typedef {{drawn: Drawn, from: string, saved: string}} Draft  `saved` is the JSON of what `from` holds.
 * @typedef {Choice & {looks: string, linear: boolean, road: boolean}} Kind
 * @typedef {{problems: Problem[], warnings: string[], goals: string[][], kinds: Kind[], labels: Choice[], scenario: string, set: string[]}} Verdict
 * @typedef {{at: Estimate, sure: boolean, ratio: Estimate | null}} Crossing
 * @typedef {{crossings: Crossing[], variants: {score: Estimate, points: number[]}[]}} Sweep
 */

const mostUndone = 100;
/** For each budget. The first answer is without practice, which takes most of the time. */
const oddsBattles = { first: 300, practised: 1000 };
const longestSide = 1600;

export const editor = {
  /** @type {Verdict | undefined} */
  verdict: undefined,
  /** Why it cannot be read or checked at all. @type {Problem[]} */
  refused: [],
  /** @type {Drawn[]} */
  past: [],
  /** @type {Drawn[]} */
  future: [],
  /** A map to trace, as a `data:` address. */
  picture: "",
  /** @type {{question: string, run?: Run, answer?: Sweep & {practised: boolean}, problems?: Problem[]} | undefined} */
  odds: undefined,
};
let [asked, shownFor] = [0, ""];

/** @returns {Draft | undefined} */
export const draft = () => kept.scenarios[keyOf(state.catalogue)];

/** @param {Draft} own */
export const isUnsaved = ({ drawn, saved }) => JSON.stringify(drawn) !== saved;
/** Under any catalogue. */
export const hasUnsavedScenario = () => Object.values(kept.scenarios).some(isUnsaved);

/** @param {object} more */
const askServer = (more) => call("POST", "scenario", { ...edited(), ...more });

async function check() {
  const own = (asked += 1);
  const found = await askServer({ drawn: draft()?.drawn }).then(
    (verdict) => ({ verdict, refused: [] }),
    (error) => ({ refused: problemsOf(error) }),
  );
  if (own === asked) Object.assign(editor, found);
  redraw();
}

/** @param {string} from  A scenario's name, or nothing for a bare table. */
export async function startFrom(from) {
  const key = keyOf(state.catalogue);
  const { drawn } = await askServer({ from });
  kept.scenarios[key] = { drawn, from, saved: JSON.stringify(drawn) };
  Object.assign(editor, { past: [], future: [] });
  keep();
  await check();
}

/** Readies the editor, the first time that it is shown for this catalogue. */
export async function openEditor() {
  if (shownFor === state.catalogue) return;
  shownFor = state.catalogue;
  Object.assign(editor, { verdict: undefined, refused: [], past: [], future: [] });
  editor.picture ||= (await readPart("picture"))?.picture ?? "";
  await (draft() ? check() : startFrom("")).catch((error) => {
    editor.refused = problemsOf(error);
    redraw();
  });
}

changes.addEventListener("game", () => {
  if (shownFor === state.catalogue && draft()) check();
  else shownFor = "";
});

/**
 * @param {(drawn: Drawn) => void} change  It is given a copy to alter.
 * @param {boolean} continues  It goes on from the last change, as in a drag, and is undone with it.
 */
export function reviseScenario(change, continues = false) {
  const own = draft();
  if (!own) return;
  const drawn = structuredClone(own.drawn);
  change(drawn);
  if (!continues) editor.past = [...editor.past, own.drawn].slice(-mostUndone);
  [own.drawn, editor.future] = [drawn, []];
  keep();
  check();
  redraw();
}

/** Undoes or redoes. @param {"past" | "future"} from */
export function stepScenario(from) {
  const [own, drawn] = [draft(), editor[from].pop()];
  if (!own || !drawn) return;
  editor[from === "past" ? "future" : "past"].push(own.drawn);
  own.drawn = drawn;
  keep();
  check();
}

/** @param {File} [file]  Without one, the picture is taken away. */
export async function usePicture(file) {
  editor.picture = "";
  if (file) {
    const image = await createImageBitmap(file).catch(() => {
      throw new Error(
        `${file.name} is not a picture that this browser can read. Use a PNG or a JPEG`,
      );
    });
    const scale = Math.min(1, longestSide / Math.max(image.width, image.height));
    const canvas = Object.assign(document.createElement("canvas"), {
      width: Math.ceil(scale * image.width),
      height: Math.ceil(scale * image.height),
    });
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    editor.picture = canvas.toDataURL("image/webp", 0.8);
  }
  writePart("picture", { picture: editor.picture });
  redraw();
}

export async function saveScenario() {
  const content = { drawn: draft()?.drawn };
  if (!(await saveEditsIfNeeded("scenario", content))) return;
  const own = draft();
  if (!own) return;
  // Under a new name, it is a new scenario.
  const origin = JSON.parse(own.saved).name === own.drawn.name ? own.from : undefined;
  const file = await saveFile(
    {
      title: "Save the scenario",
      help: "Every study can then choose it. The picture is no part of it.",
      file: offeredFile(slugOf(own.drawn.name) || "scenario", origin),
    },
    { ...edited(), ...content },
  );
  if (!file) return;
  Object.assign(own, { from: file, saved: JSON.stringify(content.drawn) });
  keep();
  await announce(file);
}

/**
 * The options of a study that plays it as it is now drawn.
 * @param {string[]} lists  If they are named, it also gives the points to try for the first.
 */
export async function playing(lists = []) {
  /** @type {Verdict & {budgets?: number[]}} */
  const { scenario, set, budgets = [] } = await askServer({ drawn: draft()?.drawn, lists });
  const own = draft();
  const asDrawn = { scenario: [scenario], set: [...settings(), ...set] };
  const hasFile =
    own && !isUnsaved(own) && inputsOf("scenario").some(({ name }) => name === own.from);
  return {
    options: {
      catalogue: state.catalogue,
      ...(hasFile ? { scenario: [own.from], set: settings() } : asDrawn),
    },
    budgets,
  };
}

/** What the fair odds depend on. @param {string[]} lists */
export const oddsQuestion = (lists) =>
  JSON.stringify([{ ...draft()?.drawn, name: "" }, lists, edited()]);

/** Those within the crossings' intervals, and the next on each side. @type {(budgets: number[], crossings: Crossing[]) => number[]} */
function budgetsNear(budgets, crossings) {
  if (crossings.length === 0) return budgets;
  const from = budgets.findLastIndex((points) => points < crossings[0].at.low);
  const to = budgets.findIndex((points) => points > crossings[crossings.length - 1].at.high);
  return budgets.slice(Math.max(from, 0), to < 0 ? undefined : to + 1);
}

/** Refills the first seat's list to several budgets in a sweep: roughly at once, and then with practice. @param {string[]} lists */
export async function findFairOdds(lists) {
  /** @type {NonNullable<typeof editor.odds>} */
  const odds = { question: oddsQuestion(lists) };
  editor.odds = odds;
  redraw();
  /** @param {Run} run */
  const follow = (run) => {
    odds.run = run;
    redraw();
    return editor.odds === odds && odds.question === oddsQuestion(lists);
  };
  try {
    const { options, budgets: all } = await playing(lists);
    const set = [
      ...options.set.filter((each) => !each.startsWith("scenario.swap_seats=")),
      "scenario.swap_seats=false",
    ];
    /** @type {(budgets: number[], effort: object) => import("./api.js").Request} */
    const sweep = (budgets, effort) => ({
      command: "sweep",
      operands: lists,
      options: { ...options, set, vary: [`first.points=${budgets.join(",")}`], ...effort },
    });
    const { id } = await call("POST", "runs", {
      ...sweep(all, { battles: oddsBattles.first, practice: 0 }),
      preview: true,
    });
    const first = await resultOf(id, follow);
    odds.answer = first && { ...first, practised: false };
    /** @param {number[]} budgets @returns {Promise<Sweep | undefined>} */
    const practise = async (budgets) => {
      const run = await queueRun(sweep(budgets, { battles: oddsBattles.practised }));
      return run && resultOf(run, follow);
    };
    const near = first && budgetsNear(all, first.crossings);
    let result = first && (await practise(near));
    // Practice may move the odds beyond those budgets.
    if (result?.crossings.length === 0 && near.length < all.length) result = await practise(all);
    if (result) odds.answer = { ...result, practised: true };
    else if (editor.odds === odds) editor.odds = undefined;
  } catch (error) {
    odds.problems = problemsOf(error);
  }
  redraw();
}
