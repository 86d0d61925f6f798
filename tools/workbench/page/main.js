// The workbench's frame: its header, the view that the address names, and following the project's files.
import { pause, problemsOf } from "./api.js";
import { badge, button, cross, heading, problemList, select } from "./controls.js";
import { el, update } from "./dom.js";
import { hasUnsavedEdits, redo, undo } from "./edits.js";
import { addFiles, chooseFiles, startProject } from "./files.js";
import { comparisonView, historyView } from "./history.js";
import { keep, kept } from "./kept.js";
import { faultsView } from "./list_choices.js";
import { listsView } from "./lists.js";
import "./printing.js";
import { catalogues, chooseCatalogue, followProject, openProject } from "./project.js";
import { followRuns, pendingRuns, runView } from "./runs.js";
import { hasUnsavedScenario, stepScenario, usePicture } from "./scenario.js";
import { scenarioView } from "./scenario_view.js";
import { attempt, changes, choiceOf, redraw, route, state, tell, viewTitles } from "./state.js";
import { loadForms, studiesView } from "./studies.js";
import { focusInTables, tablesView } from "./tables.js";
import { whatIfView } from "./what_if_panel.js";
import { hasUnsavedList } from "./working_list.js";

const followEvery = 500;

/** Why the project cannot be followed. @type {import("./api.js").Problem[]} */
let lost = [];

const chooseInputs = () =>
  chooseFiles({ accept: ".xlsx,.ods,.csv,.tsv,.txt,.toml", multiple: true }, addFiles);

function headerView() {
  const links = Object.entries(viewTitles).map(([view, title]) =>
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
    button("Add a file\u2026", chooseInputs, { title: "Or drop a workbook on this page" }),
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
  const found = project.projects.map((name) =>
    button(name === "." ? "This folder" : name, () => attempt(() => openProject(name))),
  );
  return [
    found.length > 0 &&
      el.div(
        { class: "welcome card", "data-key": "projects", role: "group", "aria-label": "Projects" },
        el.p(el.b("Open a project "), `in ${project.parent_of_new}:`),
        el.p({ class: "actions" }, found),
      ),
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
    faultsView(),
    game && el.div({ class: "game", "data-key": "game" }, whatIfView(game), tablesView(game)),
  ];
}

function draw() {
  const { view, parts } = route();
  const views = {
    game: gameView,
    lists: listsView,
    scenario: scenarioView,
    studies: () => studiesView(parts[0]),
    runs: () => (parts[1] ? comparisonView(parts) : parts[0] ? runView(parts[0]) : historyView()),
  };
  const app = document.getElementById("app");
  if (app)
    update(app, [headerView(), noticeView(), el.main({ id: `view-${view}` }, views[view]())]);
  focusInTables();
  document.title = `${viewTitles[view]} \u2013 Muster`;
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
    kept.view = location.hash;
    keep();
    draw();
    window.scrollTo(0, 0);
    document.querySelector("h1")?.focus();
    if (route().view === "runs") attempt(followRuns);
  });
  window.addEventListener("beforeunload", (event) => {
    if (hasUnsavedEdits() || hasUnsavedList() || hasUnsavedScenario()) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const typing = target instanceof HTMLInputElement && target.value !== target.defaultValue;
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || typing) return;
    const { view } = route();
    const isElsewhere = target instanceof Element && target.closest('dialog, [type="search"]');
    if (isElsewhere || (view !== "game" && view !== "scenario")) return;
    event.preventDefault();
    if (view === "scenario") stepScenario(event.shiftKey ? "future" : "past");
    else (event.shiftKey ? redo : undo)();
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
    const isPicture = route().view === "scenario" && files[0].type.startsWith("image/");
    attempt(() => (isPicture ? usePicture(files[0]) : addFiles(files)));
  });
}

await Promise.all([loadForms(), followRuns(), followProject()]);
listen();
if (!location.hash && kept.view) location.replace(kept.view);
draw();
for (;;) {
  await pause(followEvery);
  const before = lost.length;
  lost = await followProject().then(() => [], problemsOf);
  if (lost.length !== before) redraw();
}
