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
import { edit, editHistory, isWorthShowing, originalCell, redraw, state } from "./state.js";

/** @import { Cell, Column, Row, Table } from "./api.js" */

const mostRows = 150;

/** What the user has chosen to see. */
const chosen = { table: "", filter: "", allColumns: false };

/** @param {Partial<typeof chosen>} choice */
function choose(choice) {
  Object.assign(chosen, choice);
  redraw();
}

/** @param {Row} row */
const problemsIn = (row) => [row.head, ...row.cells].flatMap((cell) => cell.problems ?? []);
/** @param {Row} row */
const warningsIn = (row) => [row.head, ...row.cells].flatMap((cell) => cell.warnings ?? []);
/** @param {Row} row */
const editsIn = (row) => row.cells.filter((cell) => cell.key in editHistory().now);

/**
 * A comma would part the values of a study, so it becomes what it stands for. So does a dash.
 * @param {string} typed
 * @param {Column} column
 */
function valueOf(typed, column) {
  if (/^\s*[-\u2013\u2014]\s*$/.test(typed)) return "none";
  return column.words
    ? typed.trim().replace(/\s*,\s*/g, " + ")
    : typed.trim().replace(/^(-?\d+),(\d{1,2})$/, "$1.$2");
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
  const edited = editHistory().now[cell.key];
  const was = edited === undefined ? undefined : originalCell(cell.key);
  const value = edited ?? cell.text;
  const attributes = {
    "aria-label": `${row.head.text}: ${column.heading}`,
    "aria-invalid": cell.problems ? "true" : undefined,
    "aria-describedby": (cell.problems ?? cell.warnings) && remarks,
    title: was ? `Was ${was.text || was.hint || "blank"}` : cell.place,
    name: cell.key,
  };
  const choices =
    cell.choices && [...new Set([...cell.choices, value])].map((name) => ({ name, title: name }));
  const control = choices
    ? select(choices, value, (name) => edit(cell.key, name), attributes)
    : el.input({
        ...attributes,
        value,
        placeholder: cell.hint,
        size: Math.max(value.length, 3),
        autocomplete: "off",
        spellcheck: "false",
        "data-column": at,
        onchange: (_, input) => edit(cell.key, valueOf(input.value, column)),
        onkeydown: pressInCell,
      });
  const looks = [
    column.words ? "words" : "number",
    edited !== undefined && "edited",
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
      cells.some((cell) => cell.problems || cell.warnings || cell.key in editHistory().now)
    );
  });
}

/** @param {Table} table */
function tableView(table) {
  const wanted = chosen.filter.trim().toLowerCase();
  const matching = table.rows.filter((row) =>
    `${row.head.text} ${row.note}`.toLowerCase().includes(wanted),
  );
  const rows = matching.filter((row, at) => at < mostRows || problemsIn(row).length > 0);
  const usual = usualColumns(table);
  const places = chosen.allColumns ? table.columns.map((_, at) => at) : usual;
  const noted = table.rows.some((row) => row.note);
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
        el.th(
          { scope: "row", class: row.head.problems && "faulty", title: row.head.place },
          row.head.text,
        ),
        places.map((place) => cellView(row, table.columns[place], place, id)),
        noted && el.td({ class: "prose" }, row.note),
      ),
      remarks.length > 0 &&
        el.tr(
          { class: "remarks", "data-key": `remarks ${key}` },
          el.td({ id, colspan: places.length + 2 }, el.div(remarks)),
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
          : "Type in a cell and press Enter. No file is changed.",
      ),
    ),
    el.div(
      { class: "sheet", "data-key": table.key },
      el.table(
        { "aria-label": table.title },
        el.thead(
          el.tr(
            el.th({ scope: "col" }, "Name"),
            headings,
            noted && el.th({ scope: "col" }, "Meaning"),
          ),
        ),
        el.tbody(body),
      ),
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
    const tab = button(table.title, () => choose({ table: table.key, filter: "" }), {
      "aria-pressed": String(table === shown),
      "data-key": table.key,
    });
    const edits = table.rows.flatMap(editsIn).length;
    const warnings = table.rows.flatMap(warningsIn).length;
    if (faults(table) > 0) tab.append(" ", badge(counted(faults(table), "problem"), true));
    else if (warnings > 0) tab.append(" ", badge(counted(warnings, "warning")));
    if (edits > 0) tab.append(" ", badge(counted(edits, "edit")));
    return tab;
  });
  const remarks = [...game.warnings, ...game.notes.filter(isWorthShowing)];
  // A table that is shown by default must stay while it is edited. A choice may be yet to be drawn.
  const keepShown = () => {
    if (!game.tables.some((table) => table.key === chosen.table)) chosen.table = shown.key;
  };
  return el.div(
    { "data-key": "tables", inert: state.unread.length > 0, onfocusin: keepShown },
    problemList(game.problems),
    el.div({ class: "tabs", role: "group", "aria-label": "Tables", "data-key": "tabs" }, tabs),
    tableView(shown),
    noteList(remarks),
  );
}
