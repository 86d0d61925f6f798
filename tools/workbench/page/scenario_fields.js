// The fields beside a scenario's table: the selected shape, the battle as a whole, and each seat.
import {
  actions,
  button,
  capitalised,
  checkbox,
  cross,
  entry,
  field,
  folded,
  namesField,
  namesIn,
  numberIn,
  optionalSelect,
  select,
  selectField,
} from "./controls.js";
import { el } from "./dom.js";
import { editor, reviseScenario } from "./scenario.js";
import { pen, removeSelected, reviseSelected, setPen } from "./scenario_map.js";
import { onTable, resizeTable, shapesOf, tidy } from "./shapes.js";
import { state, tell } from "./state.js";

/** @import { Drawn, Goal, Point, Seat } from "./scenario.js" */
/** @import { Shape } from "./shapes.js" */

/** @param {Record<string, string>} titles */
const menuOf = (titles) => Object.entries(titles).map(([name, title]) => ({ name, title }));
const deeds = menuOf({
  hold: "Hold",
  kill: "Kill",
  keep: "Keep alive",
  exit: "Leave by an edge",
  carry: "Carry off",
});
const edges = menuOf({ north: "North", south: "South", west: "West", east: "East" });

/** A length that the drawing needs, so only a number is taken. @type {(label: string, value: number, change: (value: number) => void) => Element} */
function lengthEntry(label, value, change) {
  /** @type {import("./dom.js").Listener} */
  const take = (_, input) => {
    const number = numberIn(input.value.replace(/cm\s*$/i, ""));
    if (typeof number === "number" && number >= 0) return change(tidy(number));
    input.value = input.defaultValue;
    return tell("", [
      { message: `${label} must be a number of cm, such as 120`, place: "", options: [] },
    ]);
  };
  return entry(String(value), () => {}, {
    "aria-label": label,
    inputmode: "decimal",
    onchange: take,
  });
}

/** A blank leaves the key out. @type {(label: string, value: unknown, change: (value?: number | string) => void, blank?: string) => Element} */
const numberField = (label, value, change, blank) =>
  field(
    label,
    entry(String(value ?? ""), (typed) => change(typed ? numberIn(typed) : undefined), {
      inputmode: "numeric",
      placeholder: blank,
    }),
  );

/** @param {Shape} shape */
function pointsView({ points, form }) {
  const rows = points.map((point, at) => {
    const name = form === "circle" ? "Centre" : `Corner ${at + 1}`;
    const coordinates = ["east", "north"].map((way, axis) =>
      lengthEntry(`${name}, cm ${way}`, point[axis], (value) =>
        reviseSelected((own, { table }) =>
          own.place(
            own.points.with(
              at,
              onTable(/** @type {Point} */ (own.points[at].with(axis, value)), table),
            ),
          ),
        ),
      ),
    );
    const isSpare = points.length > (form === "polygon" ? 3 : 2);
    return el.div(
      el.span(name),
      coordinates,
      isSpare &&
        cross(`Remove ${name}`, () =>
          reviseSelected((own) => own.place(own.points.toSpliced(at, 1))),
        ),
    );
  });
  return el.div(
    { class: "points" },
    el.div(el.span(), el.small("cm east"), el.small("cm north")),
    rows,
  );
}

/** It goes in the middle of the longest side. @param {Shape} shape */
function addCorner({ points, place, form }) {
  const sides = points
    .map((from, at) => [from, points[(at + 1) % points.length]])
    .slice(0, form === "line" ? -1 : undefined);
  const lengths = sides.map(([from, to]) => Math.hypot(to[0] - from[0], to[1] - from[1]));
  const at = lengths.indexOf(Math.max(...lengths));
  const [from, to] = sides[at];
  place(points.toSpliced(at + 1, 0, [tidy((from[0] + to[0]) / 2), tidy((from[1] + to[1]) / 2)]));
}

/** @param {import("./scenario.js").Objective} objective */
function objectiveFields({ name, movable }) {
  /** @param {string} typed */
  const rename = (typed) =>
    reviseSelected((own, { seats }) => {
      Object.assign(own.objective ?? {}, { name: typed || name });
      for (const goal of seats.flatMap(({ goals }) => goals)) {
        if (folded(goal.objective ?? "") === folded(name)) goal.objective = typed || name;
      }
    });
  return [
    field("Objective's name", entry(name, rename)),
    checkbox("It can be carried", Boolean(movable), (on) =>
      reviseSelected((own) => Object.assign(own.objective ?? {}, { movable: on })),
    ),
  ];
}

/** @param {Shape} shape */
function selectedView(shape) {
  const { piece, objective, round, form } = shape;
  /** @param {Partial<import("./scenario.js").Piece>} change */
  const revisePiece = (change) => reviseSelected((own) => Object.assign(own.piece ?? {}, change));
  return el.div(
    { class: "stack", "data-key": `shape ${shape.id}` },
    piece &&
      field(
        "Kind",
        optionalSelect(
          editor.verdict?.kinds ?? [],
          piece.kind,
          (kind) => kind && revisePiece({ kind }),
        ),
      ),
    objective && objectiveFields(objective),
    pointsView(shape),
    round &&
      field(
        "Radius",
        lengthEntry("Radius", round.radius, (radius) =>
          reviseSelected((own) => Object.assign(own.round ?? {}, { radius })),
        ),
      ),
    form === "line" &&
      numberField("Width of the line", piece?.width, (width) => revisePiece({ width }), "none"),
    actions(
      piece && !round && button("Add a corner", () => reviseSelected(addCorner)),
      shape.remove && button(`Remove ${shape.label}`, removeSelected),
    ),
  );
}

/** @param {Drawn} drawn */
export function shapesView(drawn) {
  const shapes = shapesOf(drawn);
  const selected = shapes.find(({ id }) => id === pen.selected);
  const choices = [
    { name: "", title: "Nothing" },
    ...shapes.map(({ id, label }) => ({ name: id, title: label })),
  ];
  return el.section(
    { class: "card stack", "aria-label": "The selected shape" },
    selectField("Selected", choices, selected?.id ?? "", (id) =>
      setPen({ selected: id, tool: "", points: [] }),
    ),
    selected && selectedView(selected),
  );
}

/** @param {Drawn} drawn */
function randomTerrainView({ random_terrain: random }) {
  const kinds = editor.verdict?.kinds ?? [];
  /** @param {boolean} on */
  const toggle = (on) =>
    reviseScenario((own) => {
      const { width, depth } = own.table;
      /** @type {import("./scenario.js").Box} */
      const within = { x: [0, width], y: [Math.round(depth / 5), Math.round((4 * depth) / 5)] };
      own.random_terrain = on ? { pieces: [2, 4], kinds: [kinds[0].name], within } : undefined;
    });
  /** @param {object} change */
  const revise = (change) =>
    reviseScenario((own) => Object.assign(own.random_terrain ?? {}, change));
  const pieces = [random?.pieces ?? 0].flat();
  const [fewest, most] = [pieces[0], pieces.at(-1)];
  return [
    checkbox("Random terrain, new for each pair of battles", Boolean(random), toggle),
    random &&
      numberField("Fewest pieces", fewest, (count = 0) => revise({ pieces: [count, most] })),
    random && numberField("Most pieces", most, (count = 0) => revise({ pieces: [fewest, count] })),
    random &&
      namesField("Random kinds", kinds, namesIn(random.kinds), (names) => revise({ kinds: names })),
  ];
}

/** @param {Drawn} drawn */
export function battleView(drawn) {
  const { name, table, seats, swap_seats: swap, first_turn: first = "" } = drawn;
  /** @param {Partial<Drawn>} change */
  const revise = (change) => reviseScenario((own) => Object.assign(own, change));
  const turns = [drawn.turns].flat();
  const [fewest, most] = [turns.length > 1 ? turns[0] : undefined, turns[turns.length - 1]];
  const sizes = /** @type {const} */ (["width", "depth"]).map((key) =>
    field(
      `Table's ${key}, in cm`,
      lengthEntry(`Table's ${key}, in cm`, table[key], (size) =>
        reviseScenario((own) =>
          resizeTable(own, { ...own.table, [key]: Math.min(Math.max(size, 30), 1000) }),
        ),
      ),
    ),
  );
  const specials =
    state.game?.tables
      .find(({ key }) => key === "specials")
      ?.fields.find(({ key }) => key === "includes")?.choices ?? [];
  return el.div(
    { class: "fields", "data-key": "battle" },
    field(
      "Name",
      entry(name, (typed) => revise({ name: typed || name })),
    ),
    sizes,
    numberField("Turns", most, (count = most) =>
      revise({ turns: fewest && fewest < count ? [fewest, count] : count }),
    ),
    numberField(
      "Earliest last turn",
      fewest,
      (count) => revise({ turns: count ? [count, count > most ? count : most] : most }),
      "the length is fixed",
    ),
    field(
      "Goes first",
      optionalSelect(
        seats.map((seat) => ({ name: seat.name, title: seat.name })),
        first,
        (seat) => revise({ first_turn: seat || undefined }),
        {},
        "It is rolled for",
      ),
    ),
    namesField("Specials of every unit", specials, namesIn(drawn.specials), (names) =>
      revise({ specials: names.length > 0 ? names : undefined }),
    ),
    checkbox("The lists swap seats in every second battle", swap, (on) =>
      revise({ swap_seats: on }),
    ),
    randomTerrainView(drawn),
  );
}

/**
 * @param {Drawn} drawn
 * @param {number} seat
 * @param {number} at
 */
function goalView({ seats, objectives }, seat, at) {
  const goal = seats[seat].goals[at];
  /** @param {Partial<Goal>} change */
  const revise = (change) =>
    reviseScenario((own) => Object.assign(own.seats[seat].goals[at], change));
  /** @param {string} deed */
  const redo = (deed) =>
    revise({
      do: deed,
      edge: ["exit", "carry"].includes(deed) ? (goal.edge ?? edges[seat].name) : undefined,
      objective: ["hold", "carry"].includes(deed) ? goal.objective : undefined,
    });
  const whom = [
    { name: "leader", title: capitalised(state.game?.words.leader ?? "") },
    ...(editor.verdict?.labels ?? []),
  ];
  const marks = objectives.map(({ name }) => ({ name, title: name }));
  return el.fieldset(
    { class: "goal" },
    el.legend(editor.verdict?.goals[seat][at] ?? `Goal ${at + 1}`),
    selectField("Do", deeds, goal.do, redo),
    ["hold", "carry"].includes(goal.do) &&
      field(
        "Objective",
        optionalSelect(
          marks,
          goal.objective ?? "",
          (name) => revise({ objective: name || undefined }),
          {},
          "Any",
        ),
      ),
    field(
      "Who",
      optionalSelect(
        whom,
        goal.who ?? "",
        (who) => revise({ who: who || undefined }),
        {},
        "Any unit",
      ),
    ),
    numberField("How many", goal.count, (count) => revise({ count }), "1"),
    goal.edge &&
      field(
        "Edge",
        select(edges, goal.edge, (edge) => revise({ edge })),
      ),
    numberField("Victory points", goal.points, (points) => revise({ points }), "0"),
    actions(
      checkbox("in each turn", Boolean(goal.each_turn), (on) =>
        revise({ each_turn: on || undefined }),
      ),
      checkbox("wins the battle", Boolean(goal.wins), (on) => revise({ wins: on || undefined })),
      button("Remove the goal", () => reviseScenario((own) => own.seats[seat].goals.splice(at, 1))),
    ),
  );
}

/** @type {(drawn: Drawn, at: number) => Element} */
export function seatView(drawn, at) {
  const { name, goals, reserves } = drawn.seats[at];
  /** @param {(seat: Seat, own: Drawn) => unknown} change */
  const revise = (change) => reviseScenario((own) => change(own.seats[at], own));
  /** @param {string} typed */
  const rename = (typed) =>
    revise((seat, own) => {
      if (own.first_turn === name) own.first_turn = typed || name;
      seat.name = typed || name;
    });
  /** @param {number | string} [share] */
  const holdBack = (share) =>
    revise((seat) => (seat.reserves = share ? { turn: 2, ...seat.reserves, share } : undefined));
  const goal =
    drawn.objectives.length > 0
      ? { do: "hold", points: 1 }
      : { do: "kill", who: "leader", points: 1 };
  return el.section(
    { class: `card seat${at}`, "aria-label": at === 0 ? "The first seat" : "The second seat" },
    el.div(
      { class: "goal" },
      field(at === 0 ? "First seat" : "Second seat", entry(name, rename)),
      numberField("Reserves, in %", reserves?.share, holdBack, "none"),
      reserves &&
        numberField("Arrive in turn", reserves.turn, (turn = 2) =>
          revise((seat) => Object.assign(seat.reserves ?? {}, { turn })),
        ),
    ),
    goals.map((_, place) => goalView(drawn, at, place)),
    actions(
      button("Add a goal", () => revise((seat) => seat.goals.push(goal))),
      goals.length === 0 &&
        el.small("With no goals, it wins on objectives held, and then on losses."),
    ),
  );
}
