// The chosen match-up, with and without the edits. It is played again with more and more battles.
import { call, isPending, pause, problemsOf, Refusal } from "./api.js";
import {
  actions,
  button,
  checkbox,
  counted,
  cross,
  field,
  link,
  problemList,
  selectField,
} from "./controls.js";
import { el } from "./dom.js";
import { offeredFile, saveToml } from "./files.js";
import { startRun } from "./runs.js";
import {
  changes,
  choiceOf,
  edit,
  editHistory,
  inputsOf,
  noteSavedEdits,
  originalCell,
  playableLists,
  redo,
  redraw,
  setEdits,
  settings,
  state,
  undo,
} from "./state.js";

/** @typedef {{value: number, low: number, high: number}} Estimate */
/** @typedef {{points: number[], scores: Estimate[][]}} Standings */
/** @typedef {Standings & {names: string[], run: {practice: number}, variants: (Standings & {changes: {change: Estimate, sure: boolean}[]})[]}} Matrix */

const stages = [120, 600, 2500, 10000];
const practiceForEachBattle = 10;

/**
 * The battles of practice that the server already holds for a match-up as it is written. An edit
 * then starts from those, and not from the short practice of a first stage.
 * @type {Map<string, number>}
 */
const practised = new Map();

const chosen = { lists: ["", ""], scenario: "", refill: true };
/** @type {{matrix: Matrix, battles: number} | undefined} */
let answer;
/** Whether `answer` is to an earlier question. */
let outdated = false;
/** @type {import("./api.js").Problem[]} */
let problems = [];
let question = "";
let asked = 0;

/** The lists whose cost the edits change. One that is dearer, but still within its limit, has no budget to be refilled to. */
function repriced() {
  return ["first", "second"].flatMap((side, at) => {
    const [was, now] = [state.original, state.game].map((game) =>
      game?.lists.find((list) => list.name === chosen.lists[at]),
    );
    if (!was?.points || !now?.points || was.points === now.points) return [];
    const room = now.points > was.points ? (was.points_limit ?? was.points) : was.points;
    return {
      side,
      at,
      title: was.title,
      was: was.points,
      now: now.points,
      budget: now.points > was.points && now.points <= room ? undefined : room,
    };
  });
}

const refills = () => (chosen.refill ? repriced().filter((list) => list.budget) : []);
const changesToTry = () => [
  ...settings(),
  ...refills().map(({ side, budget }) => `${side}.points=${budget}`),
];
const commonOptions = () => ({
  catalogue: state.catalogue,
  scenario: chosen.scenario ? [chosen.scenario] : [],
});

/**
 * Returns nothing if a later question has come.
 * @param {object} request
 * @param {() => boolean} isWanted
 * @returns {Promise<Matrix | undefined>}
 */
async function preview(request, isWanted) {
  const { id } = await call("POST", "runs", { ...request, preview: true });
  while (isWanted()) {
    /** @type {import("./api.js").Run} */
    const run = await call("GET", `runs/${id}`);
    if (run.state === "failed") throw new Refusal(run.problems);
    if (!isPending(run)) return call("GET", `runs/${id}/result?format=json`);
    await pause(40);
  }
  await call("DELETE", `runs/${id}`);
  return undefined;
}

/** Whether the catalogue has no problems, with the edits or without. */
const isValid = () =>
  Boolean(state.game?.choices && state.original?.choices) && state.unread.length === 0;

async function play() {
  const names = playableLists().map((list) => list.name);
  const playable = isValid() && names.length > 0 && state.refused.length === 0;
  if (playable)
    chosen.lists = chosen.lists.map((name, at) =>
      names.includes(name) ? name : (names[at] ?? names[0]),
    );
  if (!inputsOf("scenario").some((input) => input.name === chosen.scenario)) chosen.scenario = "";
  const options = { ...commonOptions(), vary: changesToTry() };
  const latest = JSON.stringify([playable && chosen.lists, options, state.project.stamp]);
  if (latest === question) return;
  const own = (asked += 1);
  [question, problems, outdated] = [latest, [], true];
  if (!playable) answer = undefined;
  const matchup = JSON.stringify([chosen.lists, commonOptions(), state.project.stamp]);
  try {
    for (const battles of playable ? stages : []) {
      const known = practised.get(matchup) ?? 0;
      const practice = known > practiceForEachBattle * battles ? { practice: known } : {};
      const matrix = await preview(
        {
          command: "matrix",
          operands: chosen.lists,
          options: { ...options, battles, ...practice },
        },
        () => own === asked,
      );
      if (!matrix || own !== asked) return;
      if (matrix.variants.length > 1)
        throw new Error("an edit has several values. Give it one, or try them all in a sweep");
      practised.set(matchup, matrix.run.practice);
      [answer, outdated] = [{ matrix, battles }, false];
      redraw();
    }
  } catch (error) {
    if (own === asked) [answer, problems] = [undefined, problemsOf(error)];
    redraw();
  }
}

changes.addEventListener("game", play);

/** @param {Partial<typeof chosen>} choice */
function choose(choice) {
  Object.assign(chosen, choice);
  play();
  redraw();
}

/** @param {number} share */
const percent = (share) => Math.round(100 * share);
/** @param {number} share */
const signed = (share) => `${share < 0 ? "\u2212" : "+"}${Math.abs(100 * share).toFixed(1)}`;

/**
 * @param {string} label
 * @param {Estimate} score
 * @param {string} look
 */
function scoreRow(label, { value, low, high }, look) {
  const [x, x1, x2] = [value, low, high].map((share) => `${100 * share}%`);
  return el.div(
    { class: `score ${look}` },
    el.span(label),
    el.span(el.b(`${percent(value)}%`), ` (${Math.floor(100 * low)}-${Math.ceil(100 * high)})`),
    el.svg(
      { "aria-hidden": "true" },
      el.rect({ class: "track", width: "100%", height: "100%" }),
      el.rect({ class: "even", x: "45%", width: "10%", height: "100%" }),
      el.line({ x1, x2, y1: "50%", y2: "50%" }),
      el.circle({ cx: x, cy: "50%", r: 5 }),
    ),
  );
}

/** @param {Matrix["variants"][0]} variant */
function changeSentence({ changes: [{ change, sure }] }) {
  if (sure)
    return `The edits move it by ${signed(change.value)} percentage points (${signed(change.low)} to ${signed(change.high)}).`;
  if (change.low === 0 && change.high === 0) {
    return `The edits change nothing in these battles. ${repriced().length > 0 ? "A price alone changes no battle." : "Perhaps neither list uses what you changed."}`;
  }
  return `These battles show no change. It could be from ${signed(change.low)} to ${signed(change.high)} percentage points.`;
}

function answerView() {
  if (!answer) return undefined;
  const { matrix, battles } = answer;
  const [variant] = matrix.variants;
  const sharpening = outdated || battles < stages[stages.length - 1];
  const costs = repriced().map(({ at, title, was, now, budget }) => {
    const points = variant?.points[at];
    const refilled =
      !outdated && points !== now
        ? ` To fit ${budget} points, it ${now > was ? "drops" : "gains"} ${state.game?.words.unit}s here, and costs ${points}.`
        : "";
    return `${title} would cost ${now} instead of ${was}.${refilled}`;
  });
  return el.div(
    {
      class: outdated ? "answer outdated" : "answer",
      "data-key": "answer",
      role: "status",
      "aria-busy": String(sharpening),
    },
    el.h3(`Score of ${matrix.names[0]}`),
    scoreRow("As written", matrix.scores[0][1], "written"),
    variant && scoreRow("With your edits", variant.scores[0][1], "edited"),
    variant && el.p({ class: "change" }, changeSentence(variant), " ", costs.join(" ")),
    el.small(
      outdated
        ? "Playing\u2026"
        : `${counted(battles, "battle")}${sharpening ? " so far" : ""}, from both seats, after ${counted(matrix.run.practice, "battle")} of practice. Brackets hold 95% intervals, and the shaded part is an even game, 45-55%.`,
    ),
  );
}

function editsView() {
  const history = editHistory();
  const { now, past, future } = history;
  const edits = Object.entries(now).map(([key, value]) => {
    const was = originalCell(key);
    const remove = cross(`Take back ${key}`, () => edit(key, ""));
    return el.li(
      { "data-key": key },
      el.span(
        was?.label ?? key,
        ": ",
        el.b(`${was?.text || was?.hint || "blank"} \u2192 ${value}`),
      ),
      remove,
    );
  });
  const help = `It holds only your edits, and extends ${state.catalogue}, which stays as it is.${refills().length > 0 ? " Your lists are not refilled by it, as they are here." : ""}`;
  const save = () =>
    saveToml(
      {
        title: "Save the edits as a catalogue",
        help,
        file: offeredFile("what-if", history.saved?.file),
      },
      { catalogue: state.catalogue, set: settings() },
      (file) => noteSavedEdits(history, { file, edits: now }),
    );
  /** @type {import("./dom.js").Listener} */
  const addOther = (_, input) => {
    const [, key, value] = input.value.match(/^\s*([^=]+?)\s*=\s*(.+?)\s*$/) ?? [];
    input.setCustomValidity(
      key || !input.value ? "" : "Write KEY=VALUE, such as rules.charge_bonus=2",
    );
    if (!input.reportValidity() || !key) return;
    input.value = "";
    edit(key, value);
  };
  return el.div(
    { class: "edits", "data-key": "edits" },
    repriced().some((list) => list.budget) &&
      checkbox("Refill each list to the points that it had", chosen.refill, (refill) =>
        choose({ refill }),
      ),
    actions(
      button("Undo", undo, { disabled: past.length === 0, title: "Ctrl+Z" }),
      button("Redo", redo, { disabled: future.length === 0, title: "Ctrl+Shift+Z" }),
      button("Clear", () => setEdits({}), { disabled: edits.length === 0 }),
      button("Save\u2026", save, {
        disabled: edits.length === 0 || !state.game?.choices,
        "aria-label": "Save the edits",
      }),
    ),
    edits.length > 0
      ? el.ul({ "aria-label": "Your edits" }, edits)
      : el.p(
          { "data-key": "none" },
          "Change any stat, price or ruling in the tables, and see how the score moves.",
        ),
    el.details(
      el.summary("A value that has no column"),
      field(
        "Key and value",
        el.input({ placeholder: "troops.NAME.KEY=VALUE", onchange: addOther }),
      ),
    ),
  );
}

export function whatIfView() {
  const lists = playableLists();
  const scenarios = [{ name: "", title: "The usual one" }, ...inputsOf("scenario").map(choiceOf)];
  const [first, second] = chosen.lists;
  const duel = () =>
    startRun({
      command: "duel",
      operands: chosen.lists,
      options: { ...commonOptions(), set: changesToTry() },
    });
  const valid = isValid();
  const matchup = [
    selectField("First list", lists, first, (name) => choose({ lists: [name, second] })),
    selectField("Against", lists, second, (name) => choose({ lists: [first, name] })),
    selectField("Scenario", scenarios, chosen.scenario, (scenario) => choose({ scenario })),
  ];
  return el.aside(
    { class: "what-if card", "aria-label": "What if" },
    el.h2("What if"),
    lists.length > 0 && el.div({ class: "matchup", "data-key": "matchup" }, matchup),
    el.div(
      { class: "outcome", "data-key": "outcome" },
      !valid &&
        el.p(
          state.game?.choices
            ? "Mend the problems in the catalogue's own file, and a match-up is played here."
            : "Once the catalogue has no problems, a match-up is played here.",
        ),
      valid &&
        lists.length === 0 &&
        el.p(
          "No list fits this catalogue yet. ",
          link("lists", "Build one"),
          " to play a match-up here.",
        ),
      problemList([...state.refused, ...problems]),
      answerView(),
      answer && button("Open the whole duel", duel, { "data-key": "duel" }),
    ),
    editsView(),
  );
}
