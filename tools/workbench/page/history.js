// The history of runs: finding one, pinning or deleting it, and setting two side by side.
import { call, isPending } from "./api.js";
import {
  actions,
  badge,
  button,
  capitalised,
  checkbox,
  heading,
  link,
  percentRange,
  textInput,
} from "./controls.js";
import { el } from "./dom.js";
import { askToDiscard } from "./files.js";
import {
  catalogueOf,
  followRuns,
  frameOf,
  pin,
  progressView,
  runs,
  someOf,
  titleOf,
} from "./runs.js";
import { attempt, redraw } from "./state.js";

/** @import { Estimate, Run } from "./api.js" */
/**
 * @typedef {object} Result  The keys of the results that have figures to compare.
 * @property {{name: string, score: Estimate, casualties: {mean: Estimate}}[]} [sides]
 * @property {Estimate} [draw_rate]
 * @property {{mean: Estimate}} [turns]
 * @property {{name: string, rated_score: Estimate}[]} [mix]
 * @property {{name: string, fair: Estimate | null}[]} [troops]
 * @property {Result} [matrix]
 */

/** @type {{filter: string, onlyPinned: boolean, compared: string[]}} */
const chosen = { filter: "", onlyPinned: false, compared: [] };

/** @param {Partial<typeof chosen>} choice */
function choose(choice) {
  Object.assign(chosen, choice);
  redraw();
}

/** @param {Run} run */
const whenOf = (run) =>
  new Date(1000 * run.started).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });

/** @param {Run} run */
function matches(run) {
  const text = [
    run.request.command,
    titleOf(run),
    catalogueOf(run),
    ...run.lists,
    ...run.scenarios,
    ...run.edits,
  ]
    .join(" ")
    .toLowerCase();
  const words = chosen.filter.toLowerCase().split(/\s+/);
  return (run.pinned || !chosen.onlyPinned) && words.every((word) => text.includes(word));
}

/** @param {Run} run */
async function remove(run) {
  const loss = `${titleOf(run)} is deleted for good, with its result.`;
  if (await askToDiscard("Delete this run?", loss, "Delete")) {
    await call("DELETE", `runs/${run.id}/record`);
    await followRuns();
  }
}

/** @param {Run} run */
function itemView(run) {
  const ending = { failed: "Failed", cancelled: "Cancelled" }[/** @type {string} */ (run.state)];
  /** @param {boolean} on */
  const compare = (on) =>
    choose({
      compared: on
        ? [...chosen.compared, run.id].slice(-2)
        : chosen.compared.filter((id) => id !== run.id),
    });
  const edits = run.edits.length > 0 ? `, with ${someOf(run.edits)}` : "";
  return el.li(
    { "data-key": run.id },
    el.div(
      el.small(
        `${capitalised(run.request.command)}, ${whenOf(run)} `,
        ending && badge(ending, true),
        run.pinned && badge("Pinned"),
      ),
      link(`runs/${run.id}`, titleOf(run)),
      isPending(run) ? progressView(run) : el.p(run.answer || run.problems[0]?.message),
      el.small(catalogueOf(run) + edits),
    ),
    !isPending(run) &&
      actions(
        checkbox("Compare", chosen.compared.includes(run.id), compare),
        button(run.pinned ? "Unpin" : "Pin", () => pin(run)),
        button("Delete", () => attempt(() => remove(run))),
      ),
  );
}

export function historyView() {
  if (runs.length === 0)
    return [
      heading("History"),
      el.p("Nothing has been run yet. ", link("studies", "Choose a study.")),
    ];
  const shown = runs.filter(matches);
  const compared = chosen.compared.filter((id) => runs.some((run) => run.id === id)).toSorted();
  return [
    heading("History"),
    el.p(
      { class: "tools", "data-key": "tools" },
      textInput(chosen.filter, (filter) => choose({ filter }), {
        type: "search",
        placeholder: "A study, list, game or edit",
        "aria-label": "Find a run",
      }),
      checkbox("Only pinned", chosen.onlyPinned, (onlyPinned) => choose({ onlyPinned })),
      button("Compare the two", () => (location.hash = `#/runs/${compared.join("/")}`), {
        disabled: compared.length < 2,
        title: "Tick two runs",
      }),
      shown.length < runs.length && el.small(`${shown.length} of ${runs.length} runs`),
    ),
    el.ol({ class: "history" }, shown.map(itemView)),
  ];
}

/** @param {Estimate} amount */
const amountRange = ({ value, low, high }) =>
  `${value.toFixed(1)} (${low.toFixed(1)}-${high.toFixed(1)})`;

/**
 * @param {Result} result
 * @returns {[string, string][]}
 */
function figuresIn({ sides = [], draw_rate: draws, turns, mix = [], troops = [], matrix }) {
  /** @type {(label: string, estimate: Estimate | null | undefined, show: (estimate: Estimate) => string) => [string, string][]} */
  const figure = (label, estimate, show) => (estimate ? [[label, show(estimate)]] : []);
  return [
    ...figure("Score of the first list", sides[0]?.score, percentRange),
    ...figure("Draws", draws, percentRange),
    ...figure("Turns played", turns?.mean, amountRange),
    ...figure("Losses of the first list", sides[0]?.casualties?.mean, amountRange),
    ...figure("Losses of the second list", sides[1]?.casualties?.mean, amountRange),
    ...mix.flatMap(({ name, rated_score: score }) =>
      figure(`${name}, against an average list`, score, percentRange),
    ),
    ...troops.flatMap(({ name, fair }) => figure(`Fair price of ${name}`, fair, amountRange)),
    ...(matrix ? figuresIn(matrix) : []),
  ];
}

/** The figures of each run that has been compared. @type {Map<string, [string, string][]>} */
const figures = new Map();

/** What was asked, and what came of it. @param {Run} run */
function factsOf(run) {
  if (!figures.has(run.id) && run.formats.includes("json")) {
    figures.set(run.id, []);
    attempt(async () => {
      figures.set(run.id, figuresIn(await call("GET", `runs/${run.id}/result?format=json`)));
      redraw();
    });
  }
  const options = Object.entries(run.request.options)
    .filter(([name]) => !["catalogue", "set", "scenario"].includes(name))
    .map(([name, value]) => /** @type {const} */ ([capitalised(name), [value].flat().join(", ")]));
  return new Map([
    ["Study", capitalised(run.request.command)],
    ["Catalogue", catalogueOf(run)],
    ["Edits", run.edits.join("; ") || "None"],
    ["Lists", run.lists.join(", ")],
    ["Scenario", run.scenarios.join(", ")],
    ...options,
    ["Answer", run.answer],
    ...(figures.get(run.id) ?? []),
  ]);
}

/** @param {string[]} ids */
export function comparisonView(ids) {
  const pair = ids.flatMap((id) => runs.find((run) => run.id === id) ?? []);
  if (pair.length < 2)
    return [
      heading("No such run"),
      el.p("It may have been deleted. ", link("runs", "See the history.")),
    ];
  const facts = pair.map(factsOf);
  const rows = [...new Set(facts.flatMap((own) => [...own.keys()]))].map((label) => {
    const texts = facts.map((own) => own.get(label) ?? "");
    const look = texts[0] !== texts[1] && "differs";
    return (
      texts.some(Boolean) &&
      el.tr(
        el.th({ scope: "row" }, label),
        texts.map((text) => el.td({ class: look }, text)),
      )
    );
  });
  return [
    heading("Two runs"),
    el.p(
      { class: "lead" },
      "Blue marks what differs. Brackets hold 95% intervals, so two figures whose brackets overlap may differ only by chance.",
    ),
    el.table(
      { class: "comparison", "aria-label": "The two runs" },
      el.thead(
        el.tr(
          el.td(),
          pair.map((run) =>
            el.th({ scope: "col" }, link(`runs/${run.id}`, titleOf(run)), ` ${whenOf(run)}`),
          ),
        ),
      ),
      el.tbody(rows),
    ),
    el.div({ class: "run pair" }, pair.map(frameOf)),
  ];
}
