// Talking to the server, and the shapes of what it says.

/**
 * @typedef {{message: string, plain?: string, place: string, options: string[]}} Problem  `plain` has its keys in words.
 * @typedef {{name: string, kind: string, system: string, shipped: boolean, extends: boolean, problems: Problem[]}} Input
 * @typedef {{stamp: string, folder: string | null, parent_of_new: string, projects: string[], versions: string[], replaceable: string[], systems: {name: string, title: string}[], inputs: Input[]}} Project
 * @typedef {{name: string, title: string, group?: string | null}} Choice
 * @typedef {{value: number, low: number, high: number}} Estimate
 *
 * @typedef {object} Cell  Or the head of a row, which is new if it has `was` or `base`.
 * @property {string} key
 * @property {string} text
 * @property {string} [place]
 * @property {string} [hint]  What it comes to, if it is not written.
 * @property {string[]} [choices]
 * @property {string[]} [problems]
 * @property {string[]} [warnings]
 * @property {string} [was]  In the file, if an edit has changed it.
 * @property {string} [base]  In what the file extends, if that differs.
 *
 * @typedef {{head: Cell, cells: Cell[], note: string, names: string[], estimate: number | null}} Row
 * @typedef {{heading: string, note: string, words: boolean, several: boolean}} Heading
 * @typedef {Heading & {editable: boolean}} Column
 * @typedef {Heading & {key: string, group: string, choices: Choice[] | null}} RowField
 * @typedef {{key: string, title: string, columns: Column[], rows: Row[], fields: RowField[], naming: {label: string, choices?: Choice[]}[]}} Table
 * @typedef {{key: string, value: string, table: string, label: string, change: string, plays: boolean, problem?: string}} Edit
 * @typedef {{name: string, title: string, points: number}} Part
 * @typedef {Part & {profile: string, equipment: string[], unique: boolean}} Troop
 * @typedef {{name: string, title: string, troops: string[], allies: string[]}} Faction
 * @typedef {{troop?: string, count?: number | string, leader?: boolean, [key: string]: unknown}} Line
 * @typedef {{name: string, title: string, belongs: "here" | "anywhere" | "elsewhere", problems: Problem[], points?: number, faction?: string, points_limit?: number | null, units?: Line[]}} List
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {string} source
 * @property {boolean} holds_edits  Whether it was saved from this page.
 * @property {string} system
 * @property {{system: string, unit: string, leader: string, abbreviations: string}} words
 * @property {number} usual_points
 * @property {string} main_stat  The key that a sweep is first offered for.
 * @property {Table[]} tables
 * @property {Edit[]} edits
 * @property {string | null} base  What the catalogue extends.
 * @property {Edit[]} dropped  The rows that only that has.
 * @property {Problem[]} problems  Those that belong to no cell.
 * @property {Problem[]} file_problems  All that it has without the edits.
 * @property {string[]} warnings
 * @property {string[]} notes
 * @property {{troops: Troop[], factions: Faction[]} | null} choices  Null if it is not valid.
 * @property {List[]} lists
 * @property {List[] | null} unedited_lists  Null if there are no edits, or the file has problems.
 *
 * @typedef {{name: string, several: boolean, subject: string, choices: string[], label?: string, is_flag?: boolean, hint?: string, example?: string, usual?: boolean, excludes?: string, only_for?: string}} FormField  An operand has a label, and an option has the rest.
 * @typedef {{command: string, question: string, takes_catalogue: boolean, operands: FormField[], fewest_operands: number, options: FormField[]}} Form
 * @typedef {{command: string, operands: string[], options: Record<string, string | number | boolean | string[]>}} Request
 *
 * @typedef {object} Run
 * @property {string} id
 * @property {"queued" | "running" | "done" | "failed" | "cancelled"} state
 * @property {number} done
 * @property {number} total
 * @property {string} [time_left]
 * @property {Request} request
 * @property {string} command_line
 * @property {number} started
 * @property {string} title
 * @property {string} answer
 * @property {string} game
 * @property {string[]} lists
 * @property {string[]} scenarios
 * @property {string[]} edits  In words.
 * @property {boolean} pinned
 * @property {string[]} notes
 * @property {string[]} versions  Of the files that it read.
 * @property {Problem[]} problems
 * @property {string[]} formats
 */

const token = new URLSearchParams(location.search).get("token") ?? "";

class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0]?.message);
    this.problems = problems;
  }
}

/** @param {unknown} error */
export const problemsOf = (error) =>
  error instanceof Refusal
    ? error.problems
    : [{ message: error instanceof Error ? error.message : String(error), place: "", options: [] }];

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]  A file is sent as it is, and anything else as JSON.
 */
export async function call(method, path, body) {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(`/api/${path}`, {
    method,
    headers,
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error(
      "the workbench does not answer. If it was stopped, run 'muster serve' again, and open its new address",
    );
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.problems);
  return answer;
}

/**
 * For a link or a frame, which cannot send a header.
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export const addressOf = (path, query = {}) =>
  `/api/${path}?${new URLSearchParams({ ...query, token })}`;

/** @param {string} version  A file's size, its time and its path. */
export const fileOf = (version) => version.replace(/^\S+ \S+ /, "");

/** @param {Run} run */
export const isPending = (run) => run.state === "queued" || run.state === "running";

/**
 * Waits for a run's result. If it is no longer wanted, the run is cancelled, and there is none.
 * @param {string} id
 * @param {(run: Run) => boolean} isWanted  Is told how the run stands.
 */
export async function resultOf(id, isWanted) {
  const start = Date.now();
  for (;;) {
    /** @type {Run} */
    const run = await call("GET", `runs/${id}`);
    if (!isWanted(run) || run.state === "cancelled") break;
    if (run.state === "failed") throw new Refusal(run.problems);
    if (!isPending(run)) return call("GET", `runs/${id}/result?format=json`);
    await pause(Date.now() < start + 2000 ? 40 : 250);
  }
  await call("DELETE", `runs/${id}`);
  return undefined;
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
