// The catalogue as tables, whose cells can be edited.
import {
  badge,
  button,
  checkbox,
  counted,
  noteList,
  problemList,
  select,
  textInput,
} from "./controls.js";
import { el } from "./dom.js";
import { edit, editHistory, takeBack } from "./edits.js";
import { latestValue, nameRow, nounOf, rowFormView, valueOf } from "./row_form.js";
import { isWorthShowing, redraw, state } from "./state.js";

/** @import { Cell, Column, Row, Table } from "./api.js" */

const mostRows = 150;

/**
 * What the user has chosen to see. `row` has the names of the one whose form is open.
 * @type {{table: string, filter: string, allColumns: boolean, row?: string[]}}
 */
const chosen = { table: "", filter: "", allColumns: false };
/** What is to take the focus, once it is drawn. */
let toFocus = "";

export function focusInTables() {
  const element = toFocus ? document.querySelector(toFocus) : undefined;
  if (!(element instanceof HTMLElement)) return;
  toFocus = "";
  element.focus();
}

/** @param {Partial<typeof chosen>} choice */
function choose(choice) {
  Object.assign(chosen, choice);
  redraw();
}

// On coming back to a catalogue that has problems, the first table that has any is shown.
window.addEventListener("hashchange", () => {
  if (!state.game?.choices) choose({ table: "", row: undefined });
});

/** @param {Row} row */
const problemsIn = (row) => [row.head, ...row.cells].flatMap((cell) => cell.problems ?? []);
/** @param {Row} row */
const warningsIn = (row) => [row.head, ...row.cells].flatMap((cell) => cell.warnings ?? []);
/**
 * Opens a row's form, or else goes back to the table.
 * @param {Table} table
 * @param {string[]} [row]
 */
function openRow(table, row) {
  toFocus = row ? ".row-form h2" : '.tabs [aria-pressed="true"]';
  choose({ table: table.key, row });
}

/** How a cell or a row differs from its file, or else from what that extends. @param {Cell} cell */
function differenceOf({ was, base, place }) {
  if (was !== undefined)
    return { look: "edited", tip: `Was ${was || "blank"}${place ? `, in ${place}` : ""}` };
  if (base !== undefined)
    return { look: "differs", tip: `${state.game?.base} has ${base || "nothing here"}` };
  return { look: "", tip: place };
}

/** Up, down and Enter move as in a spreadsheet, and Escape drops what was typed. @type {import("./dom.js").Listener} */
function pressInCell(event, input) {
  if (event.key === "Escape") input.value = input.defaultValue;
  const stride = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
  if (!stride) return;
  event.preventDefault();
  const column = [
    ...(input.closest("tbody")?.querySelectorAll(`input[data-column="${input.dataset.column}"]`) ??
      []),
  ];
  const next = column[column.indexOf(input) + stride] ?? input;
  input.blur();
  if (next instanceof HTMLInputElement) next.select();
  if (next instanceof HTMLElement) next.focus();
}

/**
 * @param {Row} row
 * @param {Column} column
 * @param {number} at
 * @param {string} remarks  The id of the row that tells of its problems.
 */
function cellView(row, column, at, remarks) {
  const cell = row.cells[at];
  if (!column.editable) return el.td({ class: "prose" }, cell.text);
  const value = latestValue(cell.key, cell.text);
  const { look, tip } = differenceOf(cell);
  /** @param {string} typed */
  const change = (typed) =>
    typed || row.head.was !== undefined ? edit(cell.key, typed || "none") : takeBack(cell.key);
  const attributes = {
    "aria-label": `${row.head.text}: ${column.heading}`,
    "aria-invalid": cell.problems ? "true" : undefined,
    "aria-describedby": (cell.problems ?? cell.warnings) && remarks,
    title: tip,
    name: cell.key,
  };
  const choices =
    cell.choices && [...new Set([...cell.choices, value])].map((name) => ({ name, title: name }));
  const control = choices
    ? select(choices, value, change, attributes)
    : el.input({
        ...attributes,
        value,
        placeholder: cell.hint,
        size: Math.max(value.length, 3),
        autocomplete: "off",
        spellcheck: "false",
        "data-column": at,
        onchange: (_, input) => change(valueOf(input.value, column)),
        onkeydown: pressInCell,
      });
  const looks = [
    column.words ? "words" : "number",
    cell.key in editHistory().now ? "edited" : look,
    cell.problems && "faulty",
    cell.warnings && "doubtful",
  ];
  return el.td({ class: looks.filter(Boolean).join(" "), "data-key": cell.key }, control);
}

/**
 * Those that few rows use are left out of a wide table, unless they have an edit or a problem.
 * @param {Table} table
 */
function usualColumns(table) {
  const all = table.columns.map((_, at) => at);
  if (all.length <= 14) return all;
  return all.filter((at) => {
    const cells = table.rows.map((row) => row.cells[at]);
    return (
      cells.filter((cell) => cell.text || cell.hint).length * 5 > cells.length ||
      cells.some((cell) => cell.problems || cell.warnings || (cell.was ?? cell.base) !== undefined)
    );
  });
}

/**
 * A row's name opens its form.
 * @param {Table} table
 * @param {Row} row
 */
function headView(table, { head, names }) {
  const isNew = (head.was ?? head.base) !== undefined;
  const { look, tip } = differenceOf(head);
  return el.th(
    { scope: "row", class: head.problems ? "faulty" : look, title: isNew ? "A new row" : tip },
    names.length > 0
      ? button(head.text, () => openRow(table, names), {
          class: "link",
          "aria-label": `Edit ${head.text}`,
        })
      : head.text,
  );
}

/** @param {Table} table */
function addButton(table) {
  if (table.naming.length === 0)
    return table.fields.length > 0 && button("Add or change values", () => openRow(table, []));
  const add = async () => {
    const names = await nameRow("add", table);
    if (names) openRow(table, names);
  };
  return button(`New ${nounOf(table)}\u2026`, add, { class: "primary" });
}

/** @param {Table} table */
function tableView(table) {
  const wanted = chosen.filter.trim().toLowerCase();
  const matching = table.rows.filter((row) =>
    `${row.head.text} ${row.note}`.toLowerCase().includes(wanted),
  );
  const rows = matching.filter(
    (row, at) => at < mostRows || problemsIn(row).length > 0 || row.head.was !== undefined,
  );
  const usual = usualColumns(table);
  const places = chosen.allColumns ? table.columns.map((_, at) => at) : usual;
  const noted = table.rows.some((row) => row.note);
  const estimated = table.rows.some((row) => row.estimate !== null);
  const dropped = (state.game?.dropped ?? []).filter((row) => row.table === table.key);
  const body = rows.flatMap((row, at) => {
    const id = `remarks-${at}`;
    const key = row.cells[0]?.key ?? row.head.key;
    const remarks = [
      ...problemsIn(row).map((text) => el.p({ class: "problem" }, text)),
      ...warningsIn(row).map((text) => el.p(text)),
    ];
    return [
      el.tr(
        { "data-key": row.head.key || key },
        headView(table, row),
        estimated && el.td({ class: "number estimate" }, row.estimate),
        places.map((place) => cellView(row, table.columns[place], place, id)),
        noted && el.td({ class: "prose" }, row.note),
      ),
      remarks.length > 0 &&
        el.tr(
          { class: "remarks", "data-key": `remarks ${key}` },
          el.td({ id, colspan: places.length + 3 }, el.div(remarks)),
        ),
    ];
  });
  const headings = places
    .map((at) => table.columns[at])
    .map(({ heading, note, words }) =>
      el.th({ scope: "col", title: note, class: !words && "number" }, heading),
    );
  return [
    el.p(
      { class: "tools", "data-key": "tools" },
      addButton(table),
      textInput(chosen.filter, (filter) => choose({ filter }), {
        type: "search",
        placeholder: "Find a row",
        "aria-label": "Find a row",
      }),
      usual.length < table.columns.length &&
        checkbox(
          `Show ${table.columns.length - usual.length} more columns`,
          chosen.allColumns,
          (allColumns) => choose({ allColumns }),
        ),
      el.small({ class: "sideways" }, "More columns \u2192"),
      el.small(
        rows.length < table.rows.length
          ? `${rows.length} of ${counted(table.rows.length, "row")}`
          : `Type in a cell and press Enter${table.naming.length > 0 ? ", or choose a name for its whole form" : ""}.`,
      ),
    ),
    el.div(
      { class: "sheet", "data-key": table.key },
      el.table(
        { "aria-label": table.title },
        el.thead(
          el.tr(
            el.th({ scope: "col" }, "Name"),
            estimated &&
              el.th(
                {
                  scope: "col",
                  class: "number",
                  title: "The price that the points formula estimates.",
                },
                "Formula",
              ),
            headings,
            noted && el.th({ scope: "col" }, "Meaning"),
          ),
        ),
        el.tbody(body),
      ),
    ),
    state.game?.base &&
      el.small(
        { "data-key": "base" },
        el.span({ class: "differs" }, "A blue cell"),
        ` differs from ${state.game.base}, which this catalogue extends.`,
        dropped.length > 0 && ` Only that has ${dropped.map(({ label }) => label).join(", ")}.`,
      ),
  ];
}

/** @param {import("./api.js").Game} game */
export function tablesView(game) {
  /** @param {Table} table */
  const faults = (table) => table.rows.flatMap(problemsIn).length;
  const shown =
    game.tables.find((table) => table.key === chosen.table) ??
    game.tables.find(faults) ??
    game.tables[0];
  const tabs = game.tables.map((table) => {
    const tab = button(
      table.title,
      () => choose({ table: table.key, filter: "", row: undefined }),
      {
        "aria-pressed": String(table === shown),
        "data-key": table.key,
      },
    );
    const edits = game.edits.filter((each) => each.table === table.key).length;
    const warnings = table.rows.flatMap(warningsIn).length;
    if (faults(table) > 0) tab.append(" ", badge(counted(faults(table), "problem"), true));
    else if (warnings > 0) tab.append(" ", badge(counted(warnings, "warning")));
    if (edits > 0) tab.append(" ", badge(counted(edits, "edit")));
    return tab;
  });
  const remarks = [...game.warnings, ...game.notes.filter(isWorthShowing)];
  const row = shown.rows.find(({ names }) => String(names) === String(chosen.row));
  const hasForm = chosen.row && (shown.naming.length === 0 || row);
  // A table that is shown by default must stay while it is edited. A choice may be yet to be drawn.
  const keepShown = () => {
    if (!game.tables.some((table) => table.key === chosen.table)) chosen.table = shown.key;
  };
  return el.div(
    { "data-key": "tables", onfocusin: keepShown },
    problemList(game.problems),
    el.div({ class: "tabs", role: "group", "aria-label": "Tables", "data-key": "tabs" }, tabs),
    hasForm
      ? rowFormView(shown, shown.naming.length > 0 ? row : undefined, (names) =>
          openRow(shown, names),
        )
      : tableView(shown),
    noteList(remarks),
  );
}
