// The chosen match-up, with and without the edits. It is played again with more and more battles.
import { call, problemsOf, resultOf } from "./api.js";
import { settingOf } from "./edits.js";
import { keep, kept, keyOf } from "./kept.js";
import { listChoices } from "./list_choices.js";
import { changes, inputsOf, redraw, route, state } from "./state.js";

/** @import { Edit, Estimate, Problem } from "./api.js" */
/** @typedef {{points: number[], scores: Estimate[][]}} Standings */
/** @typedef {{change: Estimate, sure: boolean}} Change */
/** @typedef {Standings & {names: string[], run: {practice: number}, variants: (Standings & {changes: Change[]})[]}} Matrix */
/** @typedef {{vary: string[], costs: string[], refillable: boolean}} Plan  `vary` has the edits, and then what refills the lists. */

const stages = [120, 600, 2500, 10000];
export const lastStage = stages[stages.length - 1];
/** The stage after which each edit is played by itself, with as many battles. */
export const ownBattles = 2500;
const mostPlayedAlone = 12;
const practiceForEachBattle = 10;

/**
 * The battles of practice that the server already holds for a match-up as it is written. An edit
 * then starts from those, and not from the short practice of a first stage.
 * @type {Map<string, number>}
 */
const practised = new Map();

export const whatIf = {
  refill: true,
  /** @type {{matrix: Matrix, plan: Plan, battles: number} | undefined} */
  answer: undefined,
  /** Whether `answer` is to an earlier question. */
  outdated: false,
  /** Each edit's effect, by its key. It is null if it cannot be played alone. @type {Map<string, Estimate | null>} */
  alone: new Map(),
  /** @type {Problem[]} */
  problems: [],
};
let question = "";
let asked = 0;
let wasInView = false;

const choice = () => (kept.matchups[keyOf(state.catalogue)] ??= {});

/** A list that was chosen stays so for as long as its file is there, even if it has a problem. */
export function matchup() {
  const { lists: chosen = [], scenario = "" } = choice();
  const names = listChoices(chosen).map(({ name }) => name);
  const first = names.includes(chosen[0])
    ? chosen[0]
    : (names.find((name) => name !== chosen[1]) ?? names[0]);
  const second = names.includes(chosen[1])
    ? chosen[1]
    : (names.find((name) => name !== first) ?? first);
  return {
    lists: first ? [first, second] : [],
    scenario: inputsOf("scenario").some(({ name }) => name === scenario) ? scenario : "",
  };
}

export function commonOptions() {
  const { scenario } = matchup();
  return { catalogue: state.catalogue, scenario: scenario ? [scenario] : [] };
}

/** Whether the catalogue has no problems, with the edits or without. */
export const isValid = () =>
  Boolean(state.game?.choices) &&
  state.game?.file_problems.length === 0 &&
  state.game.edits.every(({ problem }) => !problem);

/** Those of the match-up's lists. */
export function listProblems() {
  const { lists } = matchup();
  return listChoices(lists).flatMap(({ name, problems }) => (lists.includes(name) ? problems : []));
}

/**
 * @param {Edit[]} edits
 * @returns {Promise<Plan>}
 */
export async function planFor(edits) {
  const set = edits.map(settingOf);
  const { lists } = matchup();
  const plan = await call("POST", "what-if", {
    ...commonOptions(),
    lists,
    set,
    refill: whatIf.refill,
  });
  return { ...plan, vary: [...set, ...plan.vary] };
}

/**
 * Returns nothing if a later question has come.
 * @param {Plan} plan
 * @param {number} battles
 * @param {number} own  The question's number.
 * @returns {Promise<Matrix | undefined>}
 */
async function playPlan({ vary }, battles, own) {
  if (own !== asked) return undefined;
  const key = JSON.stringify([matchup(), state.catalogue, state.project.stamp]);
  const known = practised.get(key) ?? 0;
  const practice = known > practiceForEachBattle * battles ? { practice: known } : {};
  const { id } = await call("POST", "runs", {
    command: "matrix",
    operands: matchup().lists,
    options: { ...commonOptions(), vary, battles, ...practice },
    preview: true,
  });
  const matrix = await resultOf(id, () => own === asked);
  if (!matrix || own !== asked) return undefined;
  if (matrix.variants.length > 1)
    throw new Error("an edit has several values. Give it one, or try them all in a sweep");
  practised.set(key, matrix.run.practice);
  return matrix;
}

/** @type {(edits: Edit[], own: number) => Promise<void>} */
async function playEachAlone(edits, own) {
  for (const edit of edits.length > 1 ? edits.slice(0, mostPlayedAlone) : []) {
    if (whatIf.alone.has(edit.key)) continue;
    const effect = await planFor([edit])
      .then((plan) => playPlan(plan, ownBattles, own))
      .then(
        (matrix) => matrix?.variants[0].changes[0].change,
        () => null,
      );
    if (own !== asked || effect === undefined) return;
    whatIf.alone.set(edit.key, effect);
    redraw();
  }
}

async function play() {
  const { lists } = matchup();
  if (lists[0] !== lists[1]) choice().lists = lists;
  const playable = isValid() && lists.length > 0 && listProblems().length === 0;
  const edits = state.game?.edits.filter(({ plays }) => plays) ?? [];
  const latest = JSON.stringify([
    playable,
    matchup(),
    state.catalogue,
    edits.map(settingOf),
    whatIf.refill,
    state.project.stamp,
  ]);
  // It leaves the cores to other work while it is out of view, and then goes on where it was.
  const inView = route().view === "game";
  if (latest === question && inView === wasInView) return;
  const own = (asked += 1);
  if (latest !== question)
    Object.assign(whatIf, { problems: [], outdated: true, alone: new Map() });
  [question, wasInView] = [latest, inView];
  if (!playable) whatIf.answer = undefined;
  if (!playable || !inView) return;
  try {
    const plan = await planFor(edits);
    for (const battles of stages) {
      if (whatIf.outdated || battles > (whatIf.answer?.battles ?? 0)) {
        const matrix = await playPlan(plan, battles, own);
        if (!matrix) return;
        Object.assign(whatIf, { answer: { matrix, plan, battles }, outdated: false });
        redraw();
      }
      if (battles === ownBattles) await playEachAlone(edits, own);
    }
  } catch (error) {
    if (own === asked) Object.assign(whatIf, { answer: undefined, problems: problemsOf(error) });
    redraw();
  }
}

changes.addEventListener("game", play);
window.addEventListener("hashchange", play);

/** @param {{lists?: string[], scenario?: string, refill?: boolean}} wanted */
export function chooseMatchup({ refill = whatIf.refill, ...wanted }) {
  whatIf.refill = refill;
  Object.assign(choice(), wanted);
  keep();
  play();
  redraw();
}
