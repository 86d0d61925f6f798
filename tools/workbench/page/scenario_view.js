// The scenario editor's view, and playing what is drawn.
import { isPending } from "./api.js";
import {
  actions,
  button,
  capitalised,
  field,
  heading,
  link,
  noteList,
  percentRange,
  problemList,
  select,
  selectField,
} from "./controls.js";
import { el } from "./dom.js";
import { askToDiscard, chooseFiles } from "./files.js";
import { playableLists } from "./list_choices.js";
import { progressView, submitRun } from "./runs.js";
import {
  draft,
  editor,
  findFairOdds,
  isUnsaved,
  oddsQuestion,
  openEditor,
  playing,
  saveScenario,
  startFrom,
  stepScenario,
  usePicture,
} from "./scenario.js";
import { battleView, seatView, shapesView } from "./scenario_fields.js";
import { mapView, setPen } from "./scenario_map.js";
import { attempt, choiceOf, inputsOf, redraw, state } from "./state.js";

/** @import { Draft, Drawn } from "./scenario.js" */

/** The keys that the editor has a control for, or that only describe. */
const shownKeys = [
  "name",
  "system",
  "description",
  "source",
  "notes",
  "turns",
  "swap_seats",
  "first_turn",
  "table",
  "seats",
  "objectives",
  "terrain",
  "random_terrain",
  "specials",
  "deploy",
  "goals",
  "reserves",
];

/** The lists in the two seats. Until they are chosen, one list takes both. */
let chosenLists = ["", ""];

/** @param {Draft} [own] */
function startFromView(own) {
  /** @param {string} name */
  const start = async (name) => {
    const loss = `${own?.drawn.name} has changes that are not saved. Starting from another scenario discards them.`;
    if (name && (!own || !isUnsaved(own) || (await askToDiscard("Discard this scenario?", loss)))) {
      await startFrom(name === "#" ? "" : name);
      setPen({ selected: "", tool: "", points: [] });
    }
    redraw();
  };
  const choices = [
    { name: "", title: "Choose a scenario" },
    { name: "#", title: "A bare table" },
    ...inputsOf("scenario").map(choiceOf),
  ];
  return field(
    "Start from",
    select(choices, own && !isUnsaved(own) ? own.from : "", (name) => attempt(() => start(name))),
  );
}

const choosePicture = () => chooseFiles({ accept: "image/*" }, ([file]) => usePicture(file));

/** @type {(drawn: Drawn, sweep: import("./scenario.js").Sweep) => string} */
function oddsSentence({ seats: [first, second] }, { crossings, variants }) {
  const against = `points against ${variants[0].points[1]}`;
  const both = `The seats '${first.name}' and '${second.name}'`;
  const sentences = crossings.flatMap(({ ratio, sure, at }) =>
    ratio
      ? `${both} ${sure ? "are" : "may be"} even at ${ratio.value.toFixed(2)} to 1 (${ratio.low.toFixed(2)}-${ratio.high.toFixed(2)}), which is about ${Math.round(at.value)} ${against}.`
      : [],
  );
  if (sentences.length > 0) return sentences.join(" ");
  const [{ score, points }] = variants.toSorted(
    (one, other) => Math.abs(one.score.value - 0.5) - Math.abs(other.score.value - 0.5),
  );
  const nearest = `'${first.name}' scores ${percentRange(score)} with ${points[0]} ${against}`;
  return score.low <= 0.5 && score.high >= 0.5
    ? `${both} may be even where ${nearest}.`
    : `No legal list that was tried makes an even game. At the nearest, ${nearest}.`;
}

/** @type {(drawn: Drawn, isSound: boolean) => Element} */
function playView(drawn, isSound) {
  const choices = playableLists();
  if (choices.length === 0)
    return el.p(
      { class: "card" },
      link("lists", "Build and save a list"),
      " to play this scenario.",
    );
  /** @param {string} wanted */
  const offered = (wanted) => choices.find(({ name }) => name === wanted)?.name;
  const first = offered(chosenLists[0]) ?? choices[0].name;
  const lists = [first, offered(chosenLists[1]) ?? first];
  const odds = editor.odds?.question === oddsQuestion(lists) ? editor.odds : undefined;
  const isPlaying = odds && !odds.answer?.practised && !odds.problems;
  /** @type {(command: string, effort?: object) => Promise<unknown>} */
  const run = (command, effort) =>
    attempt(async () =>
      submitRun({ command, operands: lists, options: { ...(await playing()).options, ...effort } }),
    );
  const menus = drawn.seats.map(({ name }, seat) =>
    selectField(`List in the seat '${name}'`, choices, lists[seat], (list) => {
      chosenLists = chosenLists.with(seat, list);
      redraw();
    }),
  );
  return el.section(
    { class: "card stack", "aria-label": "Play it" },
    menus,
    actions(
      button("Fair odds", () => findFairOdds(lists), {
        class: "primary",
        disabled: !isSound || isPlaying,
      }),
      button("Duel", () => run("duel"), { disabled: !isSound }),
      button("Watch a battle", () => run("replay", { practice: 0 }), {
        disabled: !isSound,
        title: "The commanders do not practise for it",
      }),
    ),
    el.div(
      { class: "odds", role: "status", "data-key": "odds" },
      odds?.answer &&
        el.p(
          el.b(oddsSentence(drawn, odds.answer)),
          " ",
          odds.answer.practised
            ? link(`runs/${odds.run?.id}`, "See the whole sweep.")
            : "That is a first answer. The commanders are now practising, which may move it.",
        ),
      isPlaying && odds.run && isPending(odds.run) && progressView(odds.run),
      problemList(odds?.problems ?? []),
    ),
  );
}

/** @param {Drawn} drawn */
function otherKeys(drawn) {
  const keys = [drawn, ...drawn.seats]
    .flatMap(Object.keys)
    .filter((key) => !shownKeys.includes(key));
  return keys.length > 0
    ? [`It also keeps these, which only its file can change: ${[...new Set(keys)].join(", ")}.`]
    : [];
}

export function scenarioView() {
  const top = heading("Draw a scenario");
  if (!state.game?.choices)
    return [
      top,
      el.p(
        "A scenario needs a catalogue that has no problems. ",
        link("game", "See them in the game's tables."),
      ),
    ];
  openEditor();
  const own = draft();
  const { verdict, refused, past, future, picture } = editor;
  if (!own || !verdict)
    return [top, refused.length > 0 && startFromView(own), problemList(refused)];
  const { drawn } = own;
  const problems = [...refused, ...verdict.problems];
  const remarks = [
    ...verdict.warnings.map((text) => capitalised(text.replace(/^: /, ""))),
    ...otherKeys(drawn),
  ];
  return [
    top,
    el.div(
      { class: "actions bar", "data-key": "bar" },
      startFromView(own),
      button("Undo", () => stepScenario("past"), { disabled: past.length === 0, title: "Ctrl+Z" }),
      button("Redo", () => stepScenario("future"), {
        disabled: future.length === 0,
        title: "Ctrl+Shift+Z",
      }),
      button("Picture of a map\u2026", choosePicture, {
        title: "It is stretched over the table, for you to trace",
      }),
      picture &&
        button("Remove the picture", () => attempt(() => usePicture()), { "data-key": "picture" }),
      button("Save\u2026", () => attempt(saveScenario), {
        class: "primary",
        disabled: problems.length > 0,
        "aria-label": "Save the scenario",
        "data-key": "save",
      }),
    ),
    el.div(
      { class: "editor", "data-key": "editor" },
      el.div(mapView(drawn), problemList(problems), noteList(remarks)),
      el.div({ class: "stack" }, shapesView(drawn), playView(drawn, problems.length === 0)),
    ),
    el.h2("Seats and goals"),
    el.div({ class: "seats", "data-key": "seats" }, seatView(drawn, 0), seatView(drawn, 1)),
    el.h2("The battle"),
    battleView(drawn),
  ];
}
