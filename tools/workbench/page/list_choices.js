// The lists that a menu offers, and those that cannot be played.
import { counted, noteList, problemText } from "./controls.js";
import { el } from "./dom.js";
import { inputsOf, state } from "./state.js";

/** @import { List } from "./api.js" */

/** Under the catalogue as its files have it, if those have no problems. */
const knownLists = () => state.game?.unedited_lists ?? state.game?.lists ?? [];

/** @param {List} list */
const isShipped = (list) =>
  inputsOf("list").some(({ name, shipped }) => shipped && name === list.name);

const groups = ["Yours", "Shipped", "Of your other catalogues"];
/** @param {List} list */
const groupOf = (list) => groups[isShipped(list) ? 1 : list.belongs === "elsewhere" ? 2 : 0];

/** @param {List} list */
const rankOf = (list) => 2 * groups.indexOf(groupOf(list)) + Number(list.belongs !== "here");

/** The user's lists for this catalogue that cannot be played. */
const brokenLists = () =>
  knownLists().filter((list) => list.problems.length > 0 && groupOf(list) === groups[0]);

/** @param {List} list */
function choiceFor(list) {
  const { name, title, problems } = list;
  const points = state.game?.lists.find((edited) => edited.name === name)?.points ?? list.points;
  const alike = knownLists().some(
    (other) => other.title === title && other !== list && rankOf(other) <= rankOf(list),
  );
  const about = problems.length > 0 ? counted(problems.length, "problem") : `${points} points`;
  const rank = rankOf(list);
  return {
    name,
    title: `${alike ? name : title} (${about})`,
    group: groupOf(list),
    problems,
    rank,
  };
}

/**
 * Those that are kept with the catalogue come first. The one with most of its first troop leads
 * them, so that an edit to that troop shows.
 */
export function playableLists() {
  const troop = state.game?.choices?.troops[0]?.name;
  /** @param {List} list */
  const share = ({ units = [] }) =>
    units.reduce((sum, line) => sum + (line.troop === troop ? Number(line.count ?? 1) : 0), 0);
  const lists = knownLists()
    .filter((list) => list.problems.length === 0)
    .toSorted((one, other) => rankOf(one) - rankOf(other));
  const [first] = lists.toSorted(
    (one, other) => rankOf(one) - rankOf(other) || share(other) - share(one),
  );
  return [...new Set(first ? [first, ...lists] : [])].map(choiceFor);
}

/**
 * The same, with the user's own that have problems before any that are not the user's. No other
 * list then takes the place of one that has a slip.
 * @param {string[]} chosen  These are offered in any case.
 */
export function listChoices(chosen) {
  const broken = knownLists().filter(
    (list) =>
      brokenLists().includes(list) || (list.problems.length > 0 && chosen.includes(list.name)),
  );
  return [...playableLists(), ...broken.map(choiceFor)].toSorted(
    (one, other) => one.rank - other.rank,
  );
}

/** The lists, the scenarios and the other files of the project that cannot be used. */
export function faultsView() {
  const others = [...inputsOf("scenario"), ...inputsOf("unread")].filter(
    ({ name, problems }) => problems.length > 0 && name !== state.catalogue,
  );
  const faulty = [...brokenLists(), ...others];
  if (faulty.length === 0) return undefined;
  const items = faulty.map(({ name, problems }) =>
    el.details(
      { "data-key": name, open: faulty.length <= 2 },
      el.summary(`${name}: ${counted(problems.length, "problem")}`),
      noteList(problems.map(problemText)),
    ),
  );
  return el.section(
    { class: "faults warning", "data-key": "faults" },
    el.b("These cannot be played with this catalogue"),
    items,
  );
}
