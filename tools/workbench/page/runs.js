// The runs: their progress, their results and their history.
import { addressOf, call, fileOf, isPending } from "./api.js";
import {
  actions,
  badge,
  button,
  capitalised,
  commandLine,
  counted,
  heading,
  link,
  noteList,
  problemList,
} from "./controls.js";
import { el } from "./dom.js";
import { offeredFile, saveToml } from "./files.js";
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
let runs = [];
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

/** Shows the run, unless it is refused. @param {Request} request */
export async function submitRun(request) {
  const { id } = await call("POST", "runs", request);
  await followRuns();
  tell();
  location.hash = `#/runs/${id}`;
}

/** The same, but it shows a refusal itself. @param {Request} request */
export const startRun = (request) => attempt(() => submitRun(request));

const frame = () => document.querySelector("iframe")?.contentWindow;

window.addEventListener("message", ({ source, data }) => {
  if (source && source === frame()) startRun(data);
});

/** @param {Run} run */
const settingsOf = ({ request }) => [request.options.set ?? []].flat().map(String);

/** The first few of them, in words. @param {string[]} settings */
const someOf = (settings) =>
  `${settings.slice(0, 4).join(", ")}${settings.length > 4 ? `, and ${settings.length - 4} more` : ""}`;

/** @param {Run} run */
function titleOf(run) {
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
function progressView(run) {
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
function downloadsView({ id, formats, request }) {
  const links = Object.entries(formatNames)
    .filter(([format]) => formats.includes(format))
    .map(([format, name]) =>
      el.a(
        {
          href: addressOf(`runs/${id}/download`, { format }),
          download: `${request.command}.${format === "text" ? "txt" : format}`,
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
  const save = () =>
    saveToml(
      {
        title: `Save the ${answer}`,
        help: "It goes in the project's folder.",
        file: offeredFile(stem ?? ""),
      },
      { run: id },
    );
  const changed = changedFiles(run);
  const edits = settingsOf(run).filter((setting) => !/^(first|second)\./.test(setting));
  const notes = run.notes.filter(isWorthShowing);
  const buttons = [
    answer && button(`Save the ${answer}\u2026`, save, { class: "primary", "data-key": "save" }),
    shown && button("Print", () => frame()?.postMessage("print", "*"), { "data-key": "print" }),
    button("Run again", () => startRun(run.request)),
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
    shown && el.iframe({ src: addressOf(`runs/${id}/page`), title: "The result", id: "result" }),
  );
}

export function historyView() {
  const items = runs.map((run) => {
    const when = new Date(1000 * run.started).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const settings = settingsOf(run).map((setting) =>
      setting.replace(/^first\.units=.*/, "other lines in the first list"),
    );
    const ending = { failed: "Failed", cancelled: "Cancelled" }[/** @type {string} */ (run.state)];
    return el.li(
      { "data-key": run.id },
      el.small(`${capitalised(run.request.command)}, ${when} `, ending && badge(ending, true)),
      link(`runs/${run.id}`, titleOf(run)),
      isPending(run) ? progressView(run) : el.p(run.answer || run.problems[0]?.message),
      settings.length > 0 && el.small(`With ${someOf(settings)}`),
    );
  });
  return [
    heading("History"),
    items.length > 0
      ? el.ol({ class: "history" }, items)
      : el.p("Nothing has been run yet. ", link("studies", "Choose a study.")),
  ];
}
