// A form for each study, made from the declarations of its operands and options.
import { call, problemsOf } from "./api.js";
import {
  actions,
  capitalised,
  checkbox,
  commandLine,
  counted,
  field,
  heading,
  plainNumber,
  problemList,
  select,
  textInput,
} from "./controls.js";
import { el } from "./dom.js";
import { settings } from "./edits.js";
import { faultsView, playableLists } from "./list_choices.js";
import { submitRun } from "./runs.js";
import { changes, choiceOf, inputsOf, redraw, state } from "./state.js";

/** @import { Choice, Form, FormField, Problem, Request } from "./api.js" */
/** @typedef {Record<string, string[]>} Values  By the field's name. A flag that takes nothing has one value if it is on. */

/** @type {Form[]} */
let forms = [];
/** What the user has changed, by catalogue and command. @type {Map<string, Values>} */
const entered = new Map();
let withEdits = true;
/** @type {Problem[]} */
let problems = [];
let equivalent = { request: "", text: "" };

export async function loadForms() {
  ({ forms } = await call("GET", "forms"));
}

changes.addEventListener("game", () => (problems = []));
window.addEventListener("hashchange", () => (problems = []));

/** Cells that a sweep could vary. */
const numberCells = () =>
  (state.game?.tables ?? [])
    .flatMap((table) => table.rows.flatMap((row) => row.cells))
    .filter((cell) => /^-?[\d.]+$/.test(cell.text));

/**
 * @param {string} subject
 * @returns {Choice[]}
 */
function choicesOf(subject) {
  const known = state.game?.choices;
  if (subject === "list") return playableLists();
  if (subject === "troop") return known?.troops ?? [];
  if (subject === "faction")
    return known?.factions.length
      ? [...known.factions, { name: "none", title: "None: mix freely" }]
      : [];
  if (subject === "key")
    return numberCells()
      .slice(0, 2000)
      .map(({ key, text }) => ({ name: `${key}=${text}`, title: "" }));
  return inputsOf(subject).map(choiceOf);
}

/** @param {string} subject */
const namesOf = (subject) => choicesOf(subject).map(({ name }) => name);

/**
 * What makes each form ready to run.
 * @param {string} command
 * @returns {Values}
 */
function defaultsOf(command) {
  const playable = playableLists();
  const own = playable.filter(({ group }) => group === "Yours");
  const lists = (own.length > 1 ? own : playable).map((list) => list.name);
  const [first, second] = [lists.slice(0, 1), lists.slice(0, 2).slice(-1)];
  const troops = namesOf("troop");
  const [troop, other] = [troops.slice(0, 1), troops.slice(-1)];
  const numbers = numberCells();
  const stat = numbers.find(({ key }) => key.endsWith(`.${state.game?.main_stat}`)) ?? numbers[0];
  const points = state.game?.lists.find((list) => list.name === second[0])?.points;
  const catalogues = inputsOf("catalogue");
  const isRevision = catalogues.some((input) => input.name === state.catalogue && input.extends);
  const counterpart =
    catalogues.find(
      (input) =>
        input.name !== state.catalogue &&
        input.extends !== isRevision &&
        (isRevision || !input.shipped),
    )?.name ?? state.catalogue;
  /** @type {Record<string, Values>} */
  const particular = {
    compare: { "TROOP...": troops.slice(0, troops.length > 8 ? 4 : 8) },
    sweep: {
      vary: stat
        ? [`${stat.key}=${Math.max(Number(stat.text) - 2, 1)}..${Number(stat.text) + 2}`]
        : [],
    },
    tune: { against: second, points: points ? [String(points)] : [] },
    diff: isRevision
      ? { OLD: [counterpart], NEW: [state.catalogue] }
      : { OLD: [state.catalogue], NEW: [counterpart] },
    playtests: { FILE: namesOf("games").slice(0, 1) },
    odds: {
      "shot|melee": ["shot"],
      firer: troop,
      target: other,
      range: ["10"],
      attacker: troop,
      defender: other,
    },
    roster: { "LIST...": first },
    export: { CATALOGUE: [state.catalogue] },
  };
  return { A: first, B: second, "LIST...": lists, ...particular[command] };
}

/**
 * What the user chose from a menu is forgotten once the menu no longer has it, as when a list's
 * file has gone.
 * @param {Form} form
 */
function valuesOf(form) {
  const values = defaultsOf(form.command);
  for (const spec of [...form.operands, ...form.options]) {
    const given = entered.get(`${form.command} ${state.catalogue}`)?.[spec.name];
    if (!given) continue;
    const offered = spec.subject && !isTyped(spec) ? namesOf(spec.subject) : undefined;
    const left = given.filter((value) => !value || (offered?.includes(value) ?? true));
    if (left.length > 0 || given.length === 0) values[spec.name] = left;
  }
  return values;
}

/** Whether its values are typed, and not chosen. @param {FormField} spec */
const isTyped = ({ subject, choices, several }) =>
  (!subject && choices.length === 0) ||
  subject === "key" ||
  subject === "commander" ||
  (subject === "troop" && !several);

/**
 * Some options are only for one choice of the first operand, as `odds` has some for a shot.
 * @param {Form} form
 * @param {Values} values
 */
function optionsOf(form, values) {
  const [chosen] = values[form.operands[0]?.name] ?? [];
  return form.options.filter(({ only_for }) => !only_for || only_for === chosen);
}

/**
 * Whether the study is of the edited catalogue alone. A setting changes every catalogue that it names.
 * @param {Form} form
 * @param {Values} values
 */
function takesEdits(form, values) {
  const named = form.operands.filter(({ subject }) => subject === "catalogue");
  return named.length <= 1 && named.every(({ name }) => values[name]?.[0] === state.catalogue);
}

/**
 * @param {Form} form
 * @param {Values} values
 * @returns {Request}
 */
function requestOf(form, values) {
  /** @param {FormField} wanted */
  const given = ({ name, several, subject }) =>
    (values[name] ?? [])
      .map((value) => (several || subject ? value.trim() : plainNumber(value)))
      .filter(Boolean);
  /** @type {Request["options"]} */
  const options = form.takes_catalogue ? { catalogue: state.catalogue } : {};
  const edits = withEdits && takesEdits(form, values) ? settings() : [];
  for (const option of optionsOf(form, values)) {
    const all = [...(option.name === "set" ? edits : []), ...given(option)];
    if (all.length > 0) options[option.name] = option.is_flag ? true : all;
  }
  return { command: form.command, operands: form.operands.flatMap(given), options };
}

/**
 * @param {string} label
 * @param {FormField} spec
 * @param {string[]} values
 * @param {(values: string[]) => void} change
 * @param {boolean} optional
 */
function fieldView(label, spec, values, change, optional) {
  const { name, is_flag, hint = "", example, several, subject, choices: fixed } = spec;
  const help = hint.replaceAll("--", "");
  if (is_flag)
    return el.div(
      { class: "field", "data-key": name },
      checkbox(label, values.length > 0, (on) => change(on ? ["on"] : [])),
      el.small(help),
    );
  const choices =
    fixed.length > 0
      ? fixed.filter((word) => word !== "none").map((word) => ({ name: word, title: word }))
      : choicesOf(subject);
  if (subject === "faction" && choices.length === 0) return undefined;
  const typed = isTyped(spec);
  if (!typed && !several) {
    const blank = optional || choices.length === 0 ? [{ name: "", title: "None" }] : [];
    const missing =
      subject === "games" &&
      choices.length === 0 &&
      "Add a sheet with a row for each game, and the columns first, second and winner.";
    return field(
      label,
      select([...blank, ...choices], values[0] ?? "", (value) => change([value])),
      missing || help,
    );
  }
  /** @param {import("./dom.js").Child} controls */
  const group = (controls) =>
    el.fieldset(
      { class: typed ? "field" : "field wide", "data-key": name },
      el.legend(label),
      controls,
      help && el.small(help),
    );
  if (!typed) {
    /** @type {(choice: string, on: boolean) => void} */
    const toggle = (choice, on) =>
      change(on ? [...values, choice] : values.filter((value) => value !== choice));
    return group(
      el.div(
        { class: "choices" },
        choices
          .slice(0, 500)
          .map((choice) =>
            checkbox(choice.title, values.includes(choice.name), (on) => toggle(choice.name, on)),
          ),
      ),
    );
  }
  const id = `choices-${name}`;
  const lines = several ? [...values, ...(values.at(-1) === "" ? [] : [""])] : [values[0] ?? ""];
  const inputs = lines.map((value, at) =>
    textInput(value, (typedIn) => change(lines.with(at, typedIn)), {
      list: id,
      placeholder: example || "default",
      "aria-label": several ? `${label} ${at + 1}` : undefined,
    }),
  );
  const suggestions = el.datalist(
    { id },
    choices.map((choice) => el.option({ value: choice.name })),
  );
  if (several) return group(el.div({ class: "stack" }, suggestions, inputs));
  const single = field(label, inputs[0], help);
  single.append(suggestions);
  return single;
}

/** @param {Request} request */
async function followCommand(request) {
  const wanted = JSON.stringify(request);
  if (wanted === equivalent.request) return;
  equivalent = { ...equivalent, request: wanted };
  const text = await call("POST", "command", request).then(
    (reply) => reply.command_line,
    () => "",
  );
  if (wanted !== equivalent.request) return;
  equivalent = { request: wanted, text };
  redraw();
}

/**
 * @param {Form} form
 * @param {Values} values
 */
function editsChoice(form, values) {
  if (settings().length === 0) return undefined;
  const edits = counted(settings().length, "edit");
  if (!takesEdits(form, values))
    return el.small(
      `Without your ${edits} to ${state.catalogue}. Saved edits are a catalogue that you can choose here.`,
    );
  return checkbox(`With your ${edits}`, withEdits, (on) => {
    withEdits = on;
    redraw();
  });
}

/** @param {Form} form */
function formView(form) {
  const values = valuesOf(form);
  const key = `${form.command} ${state.catalogue}`;
  /** @type {(spec: FormField, label: string, optional: boolean) => Element | undefined} */
  const view = (spec, label, optional) => {
    /** @param {string[]} given */
    const change = (given) => {
      // A list to even takes the place of points to spend.
      const displaced = form.options.filter(({ excludes }) => excludes === spec.name && given[0]);
      entered.set(key, {
        ...entered.get(key),
        [spec.name]: given,
        ...Object.fromEntries(displaced.map(({ name }) => [name, []])),
      });
      redraw();
    };
    return fieldView(label, spec, values[spec.name] ?? [], change, optional);
  };
  /** @param {boolean} usual */
  const flags = (usual) =>
    optionsOf(form, values)
      .filter((flag) => flag.usual === usual)
      .map((flag) => view(flag, capitalised(flag.name.replaceAll("-", " ")), true));
  /** @param {Event} event */
  const run = (event) => {
    event.preventDefault();
    const request = requestOf(form, valuesOf(form));
    const lacking = new Error(
      `Choose ${form.operands.length > 1 ? "each of these" : `at least ${form.fewest_operands}`}: ${form.operands.map(({ label }) => label).join(", ")}`,
    );
    (request.operands.length < form.fewest_operands
      ? Promise.reject(lacking)
      : submitRun(request)
    ).catch((error) => {
      problems = problemsOf(error);
      redraw();
    });
  };
  followCommand(requestOf(form, values));
  return el.form(
    { class: "study", "data-key": form.command, onsubmit: run },
    heading(capitalised(form.command)),
    el.p({ class: "lead" }, form.question),
    el.div(
      { class: "fields" },
      form.operands.map((operand) =>
        view(operand, operand.label ?? "", form.fewest_operands === 0 && form.operands.length > 1),
      ),
      flags(true),
    ),
    el.details(el.summary("More options"), el.div({ class: "fields" }, flags(false))),
    form.operands.some(({ subject }) => subject === "list") && faultsView(),
    problemList(problems),
    actions(el.button({ class: "primary" }, "Run"), editsChoice(form, values)),
    el.div(
      { "data-key": "command" },
      el.small(
        state.project.folder
          ? "The same in a terminal, from the project's folder:"
          : "The same in a terminal:",
      ),
      commandLine(equivalent.text),
    ),
  );
}

/** @param {string} command */
export function studiesView(command) {
  const shown = forms.find((form) => form.command === command) ?? forms[0];
  const links = forms.map((form) =>
    el.a(
      { href: `#/studies/${form.command}`, "aria-current": form === shown && "page" },
      el.b(capitalised(form.command)),
      el.small(form.question),
    ),
  );
  return el.div({ class: "studies" }, el.nav({ "aria-label": "Studies" }, links), formView(shown));
}
