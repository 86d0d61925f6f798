// The list builder.
import {
  actions,
  button,
  capitalised,
  checkbox,
  chip,
  counted,
  cross,
  field,
  heading,
  link,
  numberIn,
  picker,
  problemList,
  select,
  selectField,
  slugOf,
  textField,
  textInput,
} from "./controls.js";
import { el } from "./dom.js";
import { settings } from "./edits.js";
import { announce, askToDiscard, offeredFile, saveFile } from "./files.js";
import { faultsView, playableLists } from "./list_choices.js";
import { startRun } from "./runs.js";
import { saveEditsIfNeeded } from "./saving.js";
import { attempt, redraw, state } from "./state.js";
import {
  addTroop,
  appoint,
  costing,
  isUnchanged,
  isUnsaved,
  latestCosting,
  listDocument,
  originOf,
  ownList,
  problems,
  replaceLine,
  revise,
  without,
} from "./working_list.js";

/** @import { Game, Line } from "./api.js" */

let opponent = "";

/**
 * What has been added to the line's troop, and what may be.
 * @param {Line} line
 * @param {number} at
 * @param {string} title
 * @param {import("./working_list.js").Costing["lines"][0]} [cost]
 */
function optionsView(line, at, title, cost) {
  const [troop, ...added] = (line.troop ?? "").split("+").map((name) => name.trim());
  const own = Object.keys(line).filter(
    (key) => !["troop", "count", "leader", "reserve"].includes(key),
  );
  const open = (cost?.options ?? []).map(({ name, title, points }) => ({
    name,
    title: `${title} (${points})`,
  }));
  /** @param {string} name */
  const add = (name) => replaceLine(at, { ...line, troop: `${line.troop}+${name}` });
  const isFirst = ownList().units.findIndex((other) => other.troop?.split("+")[0] === troop) === at;
  return el.div(
    { class: "chips" },
    added.map((name, place) =>
      chip(cost?.additions[name] ?? name, title, () =>
        replaceLine(at, { ...line, troop: [troop, ...added.toSpliced(place, 1)].join("+") }),
      ),
    ),
    own.map((key) =>
      chip(`${capitalised(key.replaceAll("_", " "))}: ${line[key]}`, title, () =>
        replaceLine(at, without(line, key)),
      ),
    ),
    open.length > 0 &&
      picker(
        `Options of ${title}${isFirst ? "" : `, line ${at + 1}`}`,
        "Choose an option",
        open,
        add,
      ),
  );
}

/**
 * The list's faction if it has the troop, or else the first of its allies that does.
 * @param {Game} game
 * @param {string} troop
 */
function factionWith(game, troop) {
  const factions = game.choices?.factions ?? [];
  const own = factions.find(({ name }) => name === ownList().faction);
  const allies = factions.filter(({ name }) => own?.allies.includes(name));
  return [own, ...allies].find((faction) => faction?.troops.includes(troop));
}

/** @param {Game} game */
function linesView(game) {
  const rows = ownList().units.map((line, at) => {
    const cost = costing?.lines.length === ownList().units.length ? costing.lines[at] : undefined;
    const title =
      game.choices?.troops.find(({ name }) => name === line.troop?.split("+")[0])?.title ??
      cost?.title ??
      line.troop ??
      "";
    /** @param {string} count */
    const recount = (count) => count && replaceLine(at, { ...line, count: numberIn(count) });
    /** @param {boolean} held */
    const holdBack = (held) =>
      replaceLine(at, held ? { ...line, reserve: true } : without(line, "reserve"));
    return el.tr(
      el.td(
        textInput(String(line.count ?? 1), recount, {
          type: "number",
          min: 0,
          max: 32,
          "aria-label": `How many ${title}`,
        }),
      ),
      el.th({ scope: "row" }, title, optionsView(line, at, title, cost)),
      el.td(
        checkbox(game.words.leader, Boolean(line.leader), (leads) => appoint(at, leads)),
        checkbox("reserve", Boolean(line.reserve), holdBack),
      ),
      el.td({ class: "number" }, cost?.points),
      el.td(cross(`Remove ${title}`, () => replaceLine(at))),
    );
  });
  if (rows.length === 0)
    return el.p(
      { class: "empty", "data-key": "empty" },
      "Add troops, or start from a list that you have.",
    );
  const headings = ["Count", "Troop", "Role", "Points", ""].map((text) =>
    el.th({ scope: "col", class: text === "Points" && "number" }, text),
  );
  return el.table(
    { class: "lines", "aria-label": "The list" },
    el.thead(el.tr(headings)),
    el.tbody(rows),
  );
}

/** @param {Game} game */
function totalsView(game) {
  const limit = Number(numberIn(ownList().limit));
  const [fewest, most] = costing?.sizes ?? [0, 0];
  const size = costing && {
    text: `${fewest} to ${most} ${game.words.unit}s`,
    held: String(costing.size),
    met: costing.size >= fewest && costing.size <= most,
  };
  const points = costing?.points ?? 0;
  return el.div(
    { class: "totals", role: "status", "data-key": "totals" },
    el.p(
      el.b({ class: limit > 0 && points > limit && "over" }, problems.length > 0 ? "?" : points),
      limit > 0 ? ` of ${limit} points` : " points",
    ),
    limit > 0 && el.progress({ max: limit, value: points, "aria-label": "Points spent" }),
    el.ul(
      { class: "limits" },
      (size && costing ? [size, ...costing.limits] : []).map(({ text, held, met }) =>
        el.li(
          { class: met ? "met" : "unmet" },
          `${met ? "\u2713" : "\u2717"} ${capitalised(text)}: it has ${held}`,
        ),
      ),
    ),
    costing?.notes.map((note) => el.small(capitalised(note))),
  );
}

async function saveList() {
  if (!(await saveEditsIfNeeded("list", { list: listDocument() }))) return;
  const [list, { catalogue }] = [ownList(), state];
  // Under a new name, it is a new list.
  const own = list.origin?.name === list.name ? list.origin.file : undefined;
  const help = `It uses the catalogue ${catalogue}${settings().length > 0 ? ", without your edits" : ""}.`;
  const file = await saveFile(
    { title: "Save the list", help, file: offeredFile(slugOf(listDocument().name) || "list", own) },
    { catalogue, list: listDocument() },
  );
  if (!file) return;
  revise({ origin: originOf(list, file) }, catalogue);
  await announce(file);
}

/** @param {Game} game */
function startFromView(game) {
  const [now, { catalogue }] = [ownList(), state];
  const readable = game.lists.filter((list) => list.units);
  const choices = readable.map(({ name, title }) => ({
    name,
    title: readable.some((other) => other.title === title && other.name !== name) ? name : title,
  }));
  /** @param {string} name */
  const startFrom = async (name) => {
    const loss = `${listDocument().name} has changes that are not saved. Starting from another list discards them.`;
    if (!name || (isUnsaved(now) && !(await askToDiscard("Discard this list?", loss)))) {
      redraw();
      return;
    }
    const list = readable.find((each) => each.name === name);
    const fresh = list
      ? {
          name: list.title,
          faction: list.faction ?? "",
          limit: String(list.points_limit ?? ""),
          units: list.units ?? [],
        }
      : { ...now, units: [] };
    revise({ ...fresh, origin: originOf(fresh, name) }, catalogue);
  };
  return select(
    [{ name: "", title: "Choose a list" }, { name: "#", title: "Nothing" }, ...choices],
    (isUnchanged(now) && now.origin?.file) || "",
    startFrom,
  );
}

function actionsView() {
  const lists = playableLists();
  const against = lists.find(({ name }) => name === opponent)?.name ?? lists[0]?.name;
  const disabled = !costing || costing.problems.length > 0;
  /** @type {(command: string, others: string[]) => Promise<void>} */
  const run = async (command, others) => {
    const list = await latestCosting();
    if (list)
      await startRun({
        command,
        operands: [list.operand, ...others],
        options: { catalogue: state.catalogue, set: [...settings(), ...list.set] },
      });
  };
  /** @param {string} name */
  const oppose = (name) => {
    opponent = name;
    redraw();
  };
  return actions(
    button("Save\u2026", () => attempt(saveList), { disabled, class: "primary" }),
    button("Roster", () => run("roster", []), { disabled }),
    against && [
      button("Duel against", () => run("duel", [against]), { disabled }),
      select(lists, against, oppose, { "aria-label": "Opponent" }),
    ],
  );
}

export function listsView() {
  const { game } = state;
  const top = heading("Build a list");
  if (!game?.choices)
    return [
      top,
      el.p(
        "A list needs a catalogue that has no problems. ",
        link("game", "See them in the game's tables."),
      ),
    ];
  const { troops, factions } = game.choices;
  const list = ownList();
  const faction = factions.find(({ name }) => name === list.faction);
  const offered = troops.filter(({ name }) => !faction || factionWith(game, name)).slice(0, 500);
  /** @type {(name: string, unique: boolean) => string[]} */
  const marks = (name, unique) => {
    const from = factionWith(game, name);
    return [unique ? "Unique" : "", from && from !== faction ? `An ally, from ${from.title}` : ""];
  };
  const troopItems = offered.map(({ name, title, points, profile, equipment, unique }) =>
    el.li(
      { "data-key": name },
      el.div(
        el.b(title),
        el.small(
          [profile, equipment.join(", "), ...marks(name, unique)].filter(Boolean).join(". "),
        ),
      ),
      el.span({ class: "number" }, points),
      button("Add", () => addTroop(name), { "aria-label": `Add ${title}` }),
    ),
  );
  return [
    top,
    settings().length > 0 &&
      el.p(
        { class: "lead", "data-key": "edits" },
        `Points and studies here include your ${counted(settings().length, "edit")}.`,
      ),
    el.div(
      { class: "fields", "data-key": "fields" },
      textField("Name", list.name, (name) => revise({ name })),
      selectField(
        "Faction",
        [...factions, { name: "", title: "None: any troops" }],
        list.faction,
        (name) => revise({ faction: name }),
      ),
      textField("Points limit", list.limit, (limit) => revise({ limit }), {
        inputmode: "numeric",
        placeholder: "none",
      }),
      field("Start from", startFromView(game)),
    ),
    el.div(
      { class: "builder", "data-key": "builder" },
      el.section(el.h2("Troops"), el.ul({ class: "troops" }, troopItems)),
      el.section(
        { class: "card" },
        el.h2(listDocument().name),
        totalsView(game),
        linesView(game),
        problemList([...problems, ...(costing?.problems ?? [])]),
        actionsView(),
      ),
    ),
    faultsView(),
  ];
}
