// The workbench's frame: its header, the view that the address names, and following the project's files.
import { pause, problemsOf } from "./api.js";
import { badge, button, cross, heading, problemList, select } from "./controls.js";
import { el, update } from "./dom.js";
import { addFiles, startProject } from "./files.js";
import { listsView } from "./lists.js";
import "./printing.js";
import { followRuns, historyView, pendingRuns, runView } from "./runs.js";
import {
  attempt,
  catalogues,
  changes,
  choiceOf,
  chooseCatalogue,
  followProject,
  hasUnsavedEdits,
  redo,
  redraw,
  state,
  tell,
  undo,
} from "./state.js";
import { loadForms, studiesView } from "./studies.js";
import { tablesView } from "./tables.js";
import { whatIfView } from "./what_if.js";
import { hasUnsavedList } from "./working_list.js";

const followEvery = 500;
const titles = { game: "Game", lists: "Lists", studies: "Studies", runs: "History" };

/** Why the project cannot be followed. @type {import("./api.js").Problem[]} */
let lost = [];

function route() {
  const [, view, part = ""] = location.hash.split("/");
  return { view: /** @type {keyof titles} */ (Object.hasOwn(titles, view) ? view : "game"), part };
}

function chooseFiles() {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    accept: ".xlsx,.ods,.csv,.tsv,.txt,.toml",
  });
  input.addEventListener("change", () => attempt(() => addFiles([...(input.files ?? [])])));
  input.click();
}

function headerView() {
  const links = Object.entries(titles).map(([view, title]) =>
    el.a(
      { href: `#/${view}`, "aria-current": view === route().view && "page" },
      title,
      view === "runs" && pendingRuns().length > 0 && badge(`${pendingRuns().length} running`),
    ),
  );
  const known = catalogues().map((input) => ({
    ...choiceOf(input),
    ...(input.kind === "unread" && { group: "Cannot be read" }),
  }));
  if (!known.some(({ name }) => name === state.catalogue))
    known.push({ name: state.catalogue, title: state.catalogue, group: "Missing" });
  return el.header(
    el.p(
      { class: "brand", title: state.project.folder ?? undefined },
      el.b("Muster"),
      state.project.folder?.split("/").pop() ?? "Shipped games",
    ),
    el.nav({ "aria-label": "Workbench" }, links),
    el.label(
      { class: "catalogue" },
      el.span("Catalogue"),
      select(known, state.catalogue, chooseCatalogue),
    ),
    button("Add a file\u2026", chooseFiles, { title: "Or drop a workbook on this page" }),
  );
}

function noticeView() {
  const { notice } = state;
  return el.div(
    { role: "status", id: "notice" },
    problemList(lost),
    notice &&
      el.div(
        { class: "notice" },
        el.div(
          notice.text,
          " ",
          notice.link && button(notice.link.text, notice.link.act),
          problemList(notice.problems),
        ),
        cross("Dismiss", () => tell()),
      ),
  );
}

function gameView() {
  const { game, project, unread } = state;
  const offer = project.inputs.every((input) => input.shipped) && [
    el.p(
      el.b("This is a shipped game, with our house values. "),
      "Try anything on it. For your own, start a project or drop a workbook on this page.",
    ),
    button("Start a project", () => attempt(startProject), { class: "primary" }),
  ];
  return [
    offer && el.div({ class: "welcome card", "data-key": "welcome" }, offer),
    heading(game?.title ?? state.catalogue),
    el.p(
      { class: "lead" },
      game &&
        [game.words.system, game.source, game.words.abbreviations]
          .filter(Boolean)
          .map((text) => text.replace(/\.?$/, ". ")),
    ),
    problemList(unread),
    game && el.div({ class: "game", "data-key": "game" }, whatIfView(), tablesView(game)),
  ];
}

function draw() {
  const { view, part } = route();
  const views = {
    game: gameView,
    lists: listsView,
    studies: () => studiesView(part),
    runs: () => (part ? runView(part) : historyView()),
  };
  const app = document.getElementById("app");
  if (app)
    update(app, [headerView(), noticeView(), el.main({ id: `view-${view}` }, views[view]())]);
  document.title = `${titles[view]} \u2013 Muster`;
}

let drawing = false;

/** It waits, so that the focus has settled and several changes are drawn as one. */
function drawSoon() {
  if (drawing) return;
  drawing = true;
  setTimeout(() => {
    drawing = false;
    draw();
  });
}

function listen() {
  changes.addEventListener("redraw", drawSoon);
  window.addEventListener("hashchange", () => {
    state.notice = undefined;
    draw();
    window.scrollTo(0, 0);
    document.querySelector("h1")?.focus();
    if (route().view === "runs") attempt(followRuns);
  });
  window.addEventListener("beforeunload", (event) => {
    if (hasUnsavedEdits() || hasUnsavedList()) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const typing =
      target instanceof HTMLInputElement &&
      (!target.closest(".sheet") || target.value !== target.defaultValue);
    if (
      !(event.ctrlKey || event.metaKey) ||
      event.key.toLowerCase() !== "z" ||
      typing ||
      route().view !== "game"
    )
      return;
    event.preventDefault();
    (event.shiftKey ? redo : undo)();
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    attempt(() => addFiles(files));
  });
}

await Promise.all([loadForms(), followRuns(), followProject()]);
listen();
draw();
for (;;) {
  await pause(followEvery);
  const before = lost.length;
  lost = await followProject().then(() => [], problemsOf);
  if (lost.length !== before) redraw();
}
