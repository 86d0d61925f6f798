// The panel beside the tables: the match-up, what the edits do to it, and the edits themselves.
import {
  actions,
  button,
  capitalised,
  checkbox,
  counted,
  cross,
  link,
  percent,
  percentInterval,
  problemList,
  selectField,
} from "./controls.js";
import { el } from "./dom.js";
import { editHistory, redo, setEdits, settings, takeBack, undo } from "./edits.js";
import { listChoices } from "./list_choices.js";
import { startRun, submitRun } from "./runs.js";
import { isOwnFile, saveEdits, saveWorkbook } from "./saving.js";
import { attempt, choiceOf, inputsOf, state } from "./state.js";
import {
  chooseMatchup,
  commonOptions,
  isValid,
  lastStage,
  listProblems,
  matchup,
  ownBattles,
  planFor,
  whatIf,
} from "./what_if.js";

/** @import { Edit, Estimate, Game } from "./api.js" */

/** @param {number} share */
const signed = (share) => `${share < 0 ? "\u2212" : "+"}${Math.abs(100 * share).toFixed(1)}`;
/** @param {Estimate} change */
const spanOf = ({ low, high }) => `${signed(low)} to ${signed(high)}`;
/** @param {Estimate} change */
const isNil = ({ low, high }) => low === 0 && high === 0;

/**
 * @param {string} label
 * @param {Estimate} score
 * @param {string} look
 */
function scoreRow(label, score, look) {
  const [x, x1, x2] = [score.value, score.low, score.high].map((share) => `${100 * share}%`);
  return el.div(
    { class: `score ${look}` },
    el.span(label),
    el.span(el.b(percent(score)), " ", percentInterval(score)),
    el.svg(
      { "aria-hidden": "true" },
      el.rect({ class: "track", width: "100%", height: "100%" }),
      el.rect({ class: "even", x: "45%", width: "10%", height: "100%" }),
      el.line({ x1, x2, y1: "50%", y2: "50%" }),
      el.circle({ cx: x, cy: "50%", r: 5 }),
    ),
  );
}

/**
 * @param {import("./what_if.js").Change} shift
 * @param {boolean} repriced
 */
function changeSentence({ change, sure }, repriced) {
  if (sure)
    return `The edits move it by ${signed(change.value)} percentage points (${spanOf(change)}).`;
  if (isNil(change))
    return `The edits change nothing in these battles. ${repriced ? "A price alone changes no battle." : "Perhaps neither list uses what you changed."}`;
  return `These battles show no change. It could be from ${spanOf(change)} percentage points.`;
}

function answerView() {
  const { answer, outdated } = whatIf;
  if (!answer) return undefined;
  const { matrix, plan, battles } = answer;
  const [variant] = matrix.variants;
  const sharpening = outdated || battles < lastStage;
  const [first, second] = matchup().lists;
  return el.div(
    {
      class: outdated ? "answer outdated" : "answer",
      "data-key": "answer",
      role: "status",
      "aria-busy": String(sharpening),
    },
    el.h3(`Score of ${matrix.names[0]}${first === second ? ", against itself" : ""}`),
    scoreRow("As written", matrix.scores[0][1], "written"),
    variant && scoreRow("With your edits", variant.scores[0][1], "edited"),
    variant &&
      el.p(
        { class: "change" },
        changeSentence(variant.changes[0], plan.costs.length > 0),
        " ",
        plan.costs.join(" "),
      ),
    el.small(
      outdated
        ? "Playing\u2026"
        : `${counted(battles, "battle")}${sharpening ? " so far" : ""}, from both seats, after ${counted(matrix.run.practice, "battle")} of practice. Brackets hold 95% intervals, and the shaded part is an even game, 45-55%.`,
    ),
  );
}

/** @param {Edit} edit */
function ownEffect({ key }) {
  const effect = whatIf.alone.get(key);
  if (effect === undefined) return undefined;
  if (effect === null) return "It cannot be played without the other edits.";
  return isNil(effect)
    ? "Alone, it changes nothing here."
    : `Alone: ${signed(effect.value)} (${spanOf(effect)})`;
}

/** @param {Game} game */
function editsView(game) {
  const { past, future } = editHistory();
  const edits = game.edits.map((edit) =>
    el.li(
      { "data-key": edit.key },
      el.span(
        capitalised(edit.label),
        ": ",
        el.b(edit.change),
        el.small(
          { class: edit.problem ? "problem" : "alone" },
          edit.problem ? capitalised(edit.problem) : ownEffect(edit),
        ),
      ),
      cross(`Take back ${edit.label}`, () => takeBack(edit.key)),
    ),
  );
  const priceList = () =>
    startRun({ command: "export", operands: [state.catalogue], options: { set: settings() } });
  const unsound = !game.choices || game.edits.some(({ problem }) => problem);
  const disabled = edits.length === 0 || unsound;
  return el.div(
    { class: "edits", "data-key": "edits" },
    whatIf.answer?.plan.refillable || !whatIf.refill
      ? checkbox("Refill each list to the points that it had", whatIf.refill, (refill) =>
          chooseMatchup({ refill }),
        )
      : undefined,
    actions(
      button("Undo", undo, { disabled: past.length === 0, title: "Ctrl+Z" }),
      button("Redo", redo, { disabled: future.length === 0, title: "Ctrl+Shift+Z" }),
      button("Clear", () => setEdits({}), { disabled: edits.length === 0 }),
      button(isOwnFile() ? "Save" : "Save\u2026", () => attempt(saveEdits), {
        disabled,
        class: "primary",
        "aria-label": "Save the edits",
      }),
    ),
    edits.length > 0
      ? el.ul({ "aria-label": "Your edits" }, edits)
      : el.p(
          { "data-key": "none" },
          "Change or add anything in the tables, and see how the score moves. No file is changed until you save.",
        ),
    whatIf.alone.size > 0 &&
      el.small(
        { "data-key": "alone" },
        `Each edit's own effect is in percentage points, from ${counted(ownBattles, "battle")}. They need not add up to the joint one.`,
      ),
    el.p(
      { class: "actions", "data-key": "files" },
      isOwnFile() &&
        button("Save in a new file\u2026", () => attempt(() => saveEdits({ askName: true })), {
          disabled,
        }),
      button("Save as a workbook\u2026", () => attempt(saveWorkbook), { disabled: unsound }),
      button("Price list", priceList, { disabled: unsound }),
    ),
  );
}

/** Why no match-up is played, if none is. @param {Game} game */
function obstacleView(game) {
  if (game.choices && game.file_problems.length > 0)
    return [
      el.p(
        "Your edits hide these problems of the file. Mend them there, and a match-up is played here.",
      ),
      problemList(game.file_problems),
    ];
  if (!isValid()) return el.p("Once the catalogue has no problems, a match-up is played here.");
  if (matchup().lists.length === 0)
    return el.p(
      "No list fits this catalogue yet. ",
      link("lists", "Build one"),
      " to play a match-up here.",
    );
  return problemList([...listProblems(), ...whatIf.problems]);
}

/** @param {Game} game */
export function whatIfView(game) {
  const { lists, scenario } = matchup();
  const choices = listChoices(lists);
  const scenarios = [{ name: "", title: "The usual one" }, ...inputsOf("scenario").map(choiceOf)];
  const [first, second] = lists;
  const duel = async () =>
    submitRun({
      command: "duel",
      operands: lists,
      options: { ...commonOptions(), set: (await planFor(game.edits)).vary },
    });
  return el.aside(
    { class: "what-if card", "aria-label": "What if" },
    el.h2("What if"),
    lists.length > 0 &&
      el.div(
        { class: "matchup", "data-key": "matchup" },
        selectField("First list", choices, first, (name) =>
          chooseMatchup({ lists: [name, second] }),
        ),
        selectField("Against", choices, second, (name) => chooseMatchup({ lists: [first, name] })),
        selectField("Scenario", scenarios, scenario, (name) => chooseMatchup({ scenario: name })),
      ),
    el.div(
      { class: "outcome", "data-key": "outcome" },
      obstacleView(game),
      answerView(),
      whatIf.answer && button("Open the whole duel", () => attempt(duel), { "data-key": "duel" }),
    ),
    editsView(game),
  );
}
