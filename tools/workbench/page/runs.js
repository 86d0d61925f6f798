// The runs: their progress, their results and their history.
import { addressOf, call, fileOf, isPending } from "./api.js";
import {
  actions,
  button,
  capitalised,
  commandLine,
  counted,
  heading,
  link,
  noteList,
  problemList,
  slugOf,
} from "./controls.js";
import { el } from "./dom.js";
import { announce, offeredFile, saveFile } from "./files.js";

import { attempt, isWorthShowing, redraw, state, tell } from "./state.js";

/** @import { Request, Run } from "./api.js" */

/** @type {Record<string, string>} */
const formatNames = {
  html: "HTML",
  xlsx: "Workbook",
  csv: "CSV",
  json: "JSON",
  text: "Text",
  toml: "TOML",
};

/** What a study's answer is, and the name that it is offered under. @type {Record<string, [string, string]>} */
const answers = {
  price: ["prices", "priced"],
  balance: ["prices", "balanced"],
  tune: ["list", "tuned"],
  train: ["commander", "trained"],
};

/** The newest first. @type {Run[]} */
export let runs = [];
let asked = 0;
let timer = 0;

export const pendingRuns = () => runs.filter(isPending);

/** Goes on for as long as any run has not ended. */
export async function followRuns() {
  const own = (asked += 1);
  window.clearTimeout(timer);
  const reply = await call("GET", "runs");
  if (own !== asked) return;
  runs = reply.runs;
  redraw();
  if (pendingRuns().length > 0) timer = window.setTimeout(() => attempt(followRuns), 300);
}

let [submitting, justSubmitted] = [false, false];

// The second click of a double click would land on whatever the run's own view has put there.
window.addEventListener(
  "click",
  (event) => {
    if (event.detail <= 1) justSubmitted = false;
    if (!justSubmitted) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/** Returns the run's id, or nothing while another is being handed in. @param {Request} request */
export async function queueRun(request) {
  if (submitting) return undefined;
  submitting = justSubmitted = true;
  try {
    /** @type {{id: string}} */
    const { id } = await call("POST", "runs", request);
    await followRuns();
    return id;
  } finally {
    submitting = false;
  }
}

/** Shows the run, unless it is refused. @param {Request} request */
export async function submitRun(request) {
  const id = await queueRun(request);
  if (!id) return;
  tell();
  location.hash = `#/runs/${id}`;
}

/** The same, but it shows a refusal itself. @param {Request} request */
export const startRun = (request) => attempt(() => submitRun(request));

const frame = () => document.querySelector("iframe")?.contentWindow;

window.addEventListener("message", ({ source, data }) => {
  if (
    [...document.querySelectorAll("iframe")].some((each) => source && each.contentWindow === source)
  )
    startRun(data);
});

/** @param {Run} run */
const settingsOf = ({ request }) => [request.options.set ?? []].flat().map(String);

/** The first few of them. @param {string[]} edits */
export const someOf = (edits) =>
  `${edits.slice(0, 4).join("; ")}${edits.length > 4 ? `; and ${edits.length - 4} more` : ""}`;

/** Its game's name, and the file or the shipped catalogue that it was read from. @param {Run} run */
export function catalogueOf({ game, request: { command, operands, options } }) {
  const named = { export: operands[0], diff: operands[1] }[command];
  const file = String(options.catalogue ?? named ?? "");
  return game && file && game !== file ? `${game} (${file})` : game || file;
}

/** @param {Run} run */
export const pin = (run) =>
  attempt(() => call(run.pinned ? "DELETE" : "PUT", `runs/${run.id}/pin`).then(followRuns));

/** @param {Run} run */
export const frameOf = (run) =>
  run.formats.includes("html") &&
  el.iframe({ src: addressOf(`runs/${run.id}/page`), title: "The result", id: `result-${run.id}` });

/** @param {Run} run */
export function titleOf(run) {
  const name = settingsOf(run)
    .find((setting) => setting.startsWith("first.name="))
    ?.replace("first.name=", "");
  return (
    run.title ||
    [capitalised(run.request.command), name ?? run.request.operands.slice(0, 3).join(", ")]
      .filter(Boolean)
      .join(": ")
  );
}

/** The files that have been saved since the run read them. @param {Run} run */
const changedFiles = (run) =>
  run.versions.filter((version) => !state.project.versions.includes(version)).map(fileOf);

/** @param {Run} run */
export function progressView(run) {
  const counts = `${run.done.toLocaleString("en")} of about ${counted(run.total, "battle")}, with about ${run.time_left} left`;
  const words =
    run.state === "queued" ? "Waiting for an earlier study" : run.time_left ? counts : "Starting";
  const cancel = () => attempt(() => call("DELETE", `runs/${run.id}`).then(followRuns));
  return el.div(
    { class: "progress", "data-key": "progress" },
    el.progress({
      max: run.total || undefined,
      value: run.total > 0 ? run.done : undefined,
      "aria-label": "Progress",
    }),
    el.span(words),
    button("Cancel", cancel),
  );
}

/** @param {Run} run */
function downloadsView({ id, formats, request, game, lists }) {
  const players = lists.length > 3 ? [counted(lists.length, "list")] : lists;
  const stem = [game, request.command, players.join(" v ")]
    .map((part) => slugOf(part).slice(0, 60))
    .filter(Boolean)
    .join("_");
  const links = Object.entries(formatNames)
    .filter(([format]) => formats.includes(format))
    .map(([format, name]) =>
      el.a(
        {
          href: addressOf(`runs/${id}/download`, { format }),
          download: `${stem}.${format === "text" ? "txt" : format}`,
        },
        name,
      ),
    );
  return (
    links.length > 0 && el.span({ class: "downloads", "data-key": "downloads" }, "Download ", links)
  );
}

/** @param {string} id */
export function runView(id) {
  const run = runs.find((each) => each.id === id);
  if (!run)
    return [
      heading("No such run"),
      el.p("It may have made way for others. ", link("runs", "See the history.")),
    ];
  const shown = run.formats.includes("html");
  const [answer, stem] = (run.formats.includes("toml") && answers[run.request.command]) || [];
  const save = async () => {
    const help = "It goes in the project's folder.";
    const file = await saveFile(
      { title: `Save the ${answer}`, help, file: offeredFile(stem ?? "") },
      { run: id },
    );
    if (file) await announce(file);
  };
  const changed = changedFiles(run);
  const { edits } = run;
  const notes = run.notes.filter(isWorthShowing);
  const buttons = [
    answer && button(`Save the ${answer}\u2026`, save, { class: "primary", "data-key": "save" }),
    shown && button("Print", () => frame()?.postMessage("print", "*"), { "data-key": "print" }),
    button("Run again", () => startRun(run.request)),
    button(run.pinned ? "Unpin" : "Pin", () => pin(run), {
      "data-key": "pin",
      title: "A pinned run stays in the history",
    }),
    downloadsView(run),
  ];
  return el.div(
    { class: "run", "data-key": id, "data-state": run.state },
    el.h1({ tabindex: -1, class: shown && "unseen" }, titleOf(run)),
    isPending(run) ? progressView(run) : actions(buttons),
    run.state === "cancelled" &&
      el.p(
        { class: "warning", "data-key": "cancelled" },
        shown
          ? "This run was cancelled, so its result is incomplete."
          : "This run was cancelled before it began.",
      ),
    changed.length > 0 &&
      el.p(
        { class: "warning", "data-key": "changed" },
        `${changed.join(", ")} changed after this run. Whatever you open from here uses the files as they are now, so it may not match.`,
      ),
    edits.length > 0 &&
      el.p(
        { class: "lead", "data-key": "edits" },
        el.b(`Made with ${counted(edits.length, "edit")}: `),
        `${someOf(edits)}.`,
      ),
    problemList(run.problems),
    commandLine(run.command_line),
    notes.length > 0 &&
      el.details(el.summary(`${counted(notes.length, "remark")} on its inputs`), noteList(notes)),
    frameOf(run),
  );
}
