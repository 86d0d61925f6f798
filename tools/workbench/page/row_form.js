// The form in which one row of a table is made or changed, from menus.
import {
  actions,
  button,
  capitalised,
  checkbox,
  entry,
  field,
  folded,
  namesIn,
  namesField,
  optionalSelect,
  plainNumber,
  select,
  textInput,
} from "./controls.js";
import { el } from "./dom.js";
import { changeRow, edit, editHistory } from "./edits.js";
import { ask, askToDiscard } from "./files.js";
import { attempt, state } from "./state.js";
import { followRename } from "./working_list.js";

/** @import { Heading, Row, RowField, Table } from "./api.js" */

/**
 * In a set of names a comma stands for a plus, and a dash clears any value. A roll may be written `4+`.
 * @param {string} typed
 * @param {Heading} heading
 */
export function valueOf(typed, { words, several }) {
  if (/^\s*[-\u2013\u2014]\s*$/.test(typed)) return "none";
  if (several) return typed.trim().replace(/\s*,\s*/g, " + ");
  return words ? typed.trim() : plainNumber(typed.replace(/^(\s*\d+)\+\s*$/, "$1"));
}

/** What was last typed, if the server has yet to answer. @type {(key: string, text?: string) => string} */
export const latestValue = (key, text = "") =>
  (editHistory().now[key] ?? text).replace(/^none$/, "");

/** "troop" for the table of troops. @param {Table} table */
export const nounOf = ({ key }) =>
  ({ experience: "experience level", terrain: "kind of terrain", fitted_formula: "term" })[key] ??
  key.replace(/s$/, "");

/** The titles of the lists that name the row. @param {Row} row */
const listsWith = ({ names: [name] }) =>
  (state.game?.lists ?? [])
    .filter(
      ({ faction, units }) =>
        faction === name || units?.some(({ troop }) => troop?.split("+").includes(name)),
    )
    .map(({ title }) => title);

/** @param {Table} table */
const startsLikeFirst = ({ key, rows }) =>
  rows.length > 0 && !["specials", "surcharges", "factions", "limits"].includes(key);

/** It asks first, if any list would then be unplayable. Returns whether it was removed. @type {(table: Table, row: Row) => Promise<boolean>} */
async function removeRow(table, row) {
  const users = listsWith(row);
  const loss = `These lists have it, and cannot be played until you change them: ${users.join(", ")}.`;
  if (users.length > 0 && !(await askToDiscard(`Remove ${row.head.text}?`, loss, "Remove")))
    return false;
  await changeRow({ do: "remove", table: table.key, from: row.names });
  return true;
}

/**
 * Asks for the new row's name, and returns it once the row is there.
 * @param {"add" | "copy" | "rename"} action
 * @param {Table} table
 * @param {Row} [row]
 * @returns {Promise<string[] | undefined>}
 */
export async function nameRow(action, table, row) {
  const to = table.naming.map(
    ({ choices }, at) =>
      (action === "rename" || choices ? row?.names[at] : "") ?? choices?.[0]?.name ?? "",
  );
  const users = action === "rename" && row ? listsWith(row) : [];
  const fields = () => [
    ...table.naming.map(({ label, choices }, at) =>
      field(
        label,
        choices
          ? select(choices, to[at], (name) => (to[at] = name))
          : textInput(to[at], (name) => (to[at] = name)),
      ),
    ),
    action === "add" &&
      startsLikeFirst(table) &&
      el.small(`It starts with the values of ${table.rows[0].head.text}, for you to change.`),
    users.length > 0 &&
      el.p(
        { class: "warning" },
        `The catalogue follows the new name, but these lists keep the old one, and must then be changed: ${users.join(", ")}. To change only its name in print, give it a title.`,
      ),
  ];
  /** @type {string[] | undefined} */
  let names;
  const verb = capitalised(action);
  await ask(
    `${verb} ${row ? row.head.text : `a new ${nounOf(table)}`}`,
    () => ({ fields: fields(), label: verb }),
    async () => (names = await changeRow({ do: action, table: table.key, from: row?.names, to })),
  );
  if (action === "rename" && row && names?.length === 1)
    followRename(table.key, row.names[0], names[0]);
  return names;
}

/**
 * @param {RowField} spec
 * @param {string} key
 * @param {import("./api.js").Cell} [cell]
 */
function fieldView(spec, key, cell) {
  const { heading, note, choices, several } = spec;
  const value = latestValue(key, cell?.text);
  /** @param {string} text */
  const change = (text) => edit(key, text || "none");
  if (choices && several) {
    const names = namesIn(value);
    // A figure may carry two of one weapon.
    const take = (/** @type {string[]} */ all) =>
      change([...(spec.key === "weapons" ? all : new Set(all))].join(" + "));
    return namesField(heading, choices, names, take, note.replace(/, with \+[^.]*/, ""));
  }
  const attributes = { name: key, "aria-invalid": cell?.problems ? "true" : undefined };
  return field(
    heading,
    choices
      ? optionalSelect(choices, value, change, attributes)
      : entry(value, (typed) => change(valueOf(typed, spec)), {
          ...attributes,
          placeholder: cell?.hint,
        }),
    note,
  );
}

/**
 * The keys that most rows have come first, and the rest are folded. A special's are in groups.
 * @param {Table} table
 * @param {string} rowKey
 * @param {import("./api.js").Cell[]} cells
 */
function fieldsView(table, rowKey, cells) {
  /** @param {RowField} spec */
  const cellOf = ({ key }) => cells.find((cell) => cell.key === `${rowKey}.${key}`);
  /** @param {RowField} spec */
  const isUsual = ({ key }) =>
    table.fields.length <= 12 ||
    ["title", "points", "specials"].includes(key) ||
    5 *
      table.rows.filter((row) =>
        row.cells.some((cell) => cell.text && cell.key.endsWith(`.${key}`)),
      ).length >
      table.rows.length;
  const isGrouped = table.fields.some(({ group }) => group);
  /** @param {RowField} spec */
  const groupOf = (spec) => (isGrouped || isUsual(spec) ? spec.group : "More");
  return [...new Set(["", ...table.fields.map(groupOf)])].map((group) => {
    const specs = table.fields.filter((spec) => groupOf(spec) === group);
    const view = el.div(
      { class: "fields" },
      specs.map((spec) => fieldView(spec, `${rowKey}.${spec.key}`, cellOf(spec))),
    );
    const open = group === "What it does" || specs.some((spec) => cellOf(spec)?.text);
    return group ? el.details({ "data-key": group, open }, el.summary(group), view) : view;
  });
}

/** Ticking one adds the troop to that faction's own row. @param {Row} row */
function factionsView({ names: [troop] }) {
  const factions = state.game?.tables.find(({ key }) => key === "factions")?.rows ?? [];
  const boxes = factions.map(({ head, cells }) => {
    const key = `${head.key}.troops`;
    const members = namesIn(latestValue(key, cells.find((cell) => cell.key === key)?.text));
    const others = members.filter((name) => folded(name) !== folded(troop));
    return checkbox(head.text, others.length < members.length, (on) =>
      edit(key, [...others, ...(on ? [troop] : [])].join(" + ") || "none"),
    );
  });
  return (
    boxes.length > 0 &&
    el.fieldset({ class: "field", "data-key": "factions" }, el.legend("Its factions"), boxes)
  );
}

/** What a troop costs, and what the formula makes of it. @param {Row} row */
function priceView({ head, cells, estimate }) {
  const points = cells.find(({ key }) => key === `${head.key}.points`);
  if (!points?.hint) return undefined;
  const cost = `It costs ${points.hint} points${points.text ? "" : ", as the sum of its parts"}. `;
  if (estimate === null) {
    const hasFormula = state.game?.tables.some(
      ({ key, rows }) => key === "fitted_formula" && rows.length > 0,
    );
    return [
      cost,
      hasFormula
        ? "The points formula does not cover all that it has. "
        : "There is no points formula. ",
      el.a({ href: "#/studies/price" }, "Price"),
      " measures its worth, and fits a formula if you tick Stats.",
    ];
  }
  return [
    cost,
    el.b(`The points formula estimates ${estimate}. `),
    String(estimate) !== (points.text || points.hint) &&
      button("Use that price", () => edit(points.key, String(estimate))),
  ];
}

/**
 * @param {Table} table
 * @param {Row | undefined} row  Nothing for a table of fixed keys, which is one form.
 * @param {(names?: string[]) => void} open  Shows another row, or else the table.
 */
export function rowFormView(table, row, open) {
  const cells = row ? [row.head, ...row.cells] : table.rows.flatMap((each) => each.cells);
  /** @param {"copy" | "rename"} action */
  const rename = async (action) => open((await nameRow(action, table, row)) ?? row?.names);
  const remove = () => attempt(async () => row && (await removeRow(table, row)) && open());
  const remarks = cells.flatMap((cell) => [...(cell.problems ?? []), ...(cell.warnings ?? [])]);
  const isExplained = ["troops", "specials"].includes(table.key);
  const waits = !state.game?.choices && !cells.some(({ problems }) => problems);
  const meaning = row && (table.key === "troops" ? priceView(row) : row.note && el.b(row.note));
  return el.section(
    { class: "row-form", "data-key": `form ${row?.head.key}`, "aria-label": "The row" },
    el.div(
      { class: "about" },
      actions(
        el.h2({ tabindex: -1 }, row?.head.text ?? table.title),
        row && [
          button("Copy\u2026", () => rename("copy")),
          button("Rename\u2026", () => rename("rename")),
          button("Remove", remove),
        ],
        button("Done", () => open(), { class: "primary" }),
      ),
      el.div(
        {
          class: isExplained || waits || remarks.length > 0 ? "meaning" : "meaning bare",
          role: "status",
        },
        el.p(waits ? "Another row has a problem. Its table is marked above." : meaning),
        cells
          .flatMap((cell) => cell.problems ?? [])
          .map((text) => el.p({ class: "problem" }, capitalised(text))),
        cells.flatMap((cell) => cell.warnings ?? []).map((text) => el.p(capitalised(text))),
      ),
    ),
    row && table.key === "troops" && factionsView(row),
    fieldsView(table, row?.head.key ?? table.key, cells),
  );
}
