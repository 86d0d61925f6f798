// Steps each battle's drawing through its events. Step n shows the table after n events.
import { Drawing, drawLegend, find, unpack } from "./drawing.js";

/** @typedef {import("./drawing.js").Story} Story */
/** @typedef {import("./drawing.js").View} View */

class Viewer {
  /** @param {Element} root */
  constructor(root) {
    this.root = root;
    /** @type {Story} */
    this.story = JSON.parse(find(root, "script", HTMLScriptElement).text);
    this.drawing = new Drawing(find(root, ".map svg", SVGSVGElement), this.story);
    this.log = find(root, ".log", HTMLOListElement);
    this.slider = find(root, ".controls input", HTMLInputElement);
    this.position = 0;
    this.timer = 0;
    /** @type {number | undefined} */
    this.selected = undefined;
    const { steps } = this.story;
    const turnStarts = steps.flatMap((step, at) => (step.type === "turn" ? [at + 1] : []));
    /** @type {Record<string, () => void>} */
    this.actions = {
      first: () => this.jump(0),
      last: () => this.jump(steps.length),
      back: () => this.jump(this.position - 1),
      step: () => this.jump(this.position + 1),
      previousTurn: () => this.jump(turnStarts.filter((start) => start < this.position).pop() ?? 0),
      nextTurn: () => this.jump(turnStarts.find((start) => start > this.position) ?? steps.length),
      play: () => (this.timer ? this.pause() : this.play()),
      zoom: () => {
        this.drawing.level = this.drawing.isCloseUp() ? 0 : this.drawing.level + 1;
        this.show(this.position);
      },
      nextUnit: () => this.selectNext(1),
      previousUnit: () => this.selectNext(-1),
    };
    this.listen();
    drawLegend(root, this.drawing.everyView);
    this.show(0);
    this.drawing.svg.getBoundingClientRect(); // lays the units out before they may glide
    this.drawing.svg.classList.add("gliding");
  }

  listen() {
    for (const button of this.root.querySelectorAll("button"))
      button.addEventListener("click", this.actions[button.dataset.do ?? ""]);
    [...this.log.children].forEach((line, at) =>
      line.addEventListener("click", () => this.jump(at + 1)),
    );
    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    for (const input of find(this.root, ".roster", HTMLFormElement).querySelectorAll("input")) {
      input.addEventListener("change", () => this.select(Number(input.value)));
    }
    // A shape may be redrawn between a press and its release, so the press selects.
    const { svg } = this.drawing;
    let last = { clientX: 0, clientY: 0 };
    svg.addEventListener("pointerdown", (event) => {
      const { target } = event;
      const id =
        target instanceof Element ? target.closest(".unit")?.getAttribute("data-id") : undefined;
      if (id || this.selected !== undefined) this.select(id ? Number(id) : undefined, false);
      last = event;
      svg.setPointerCapture(event.pointerId);
    });
    svg.addEventListener("pointermove", (event) => {
      if (!svg.hasPointerCapture(event.pointerId)) return;
      this.drawing.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    });
    new ResizeObserver(() => this.drawing.frame()).observe(this.drawing.svg);
    (this.root.closest("dialog") ?? document.body).addEventListener("keydown", (event) =>
      this.press(event),
    );
    this.root.closest("dialog")?.addEventListener("close", () => this.pause());
  }

  /** The keys that scroll a page, or that a control has a use for, are left alone. @param {Event} event */
  press(event) {
    if (!(event instanceof KeyboardEvent) || event.altKey || event.ctrlKey || event.metaKey) return;
    const { shiftKey, target } = event;
    /** @type {Record<string, string>} */
    const keys = {
      p: "play",
      z: "zoom",
      n: shiftKey ? "previousUnit" : "nextUnit",
      ...(target === this.slider
        ? {}
        : {
            arrowleft: shiftKey ? "previousTurn" : "back",
            arrowright: shiftKey ? "nextTurn" : "step",
          }),
      ...(target === this.drawing.svg ? { " ": "play", home: "first", end: "last" } : {}),
    };
    const action = keys[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    this.actions[action]();
  }

  /** @param {number} count */
  historyAfter(count) {
    const changes = this.story.steps.slice(0, count).flatMap((step) => step.changes);
    return [...this.story.units, ...changes].map(unpack);
  }

  /** @param {number} count */
  viewsAfter(count) {
    return new Map(this.historyAfter(count).map((view) => [view.id, view]));
  }

  /** The move and the attack of the action that is being told. Returns the attack's units. @param {Map<number, View>} views */
  drawAction(views) {
    const { steps, depth } = this.story;
    let start = Math.max(this.position - 1, 0);
    while (start > 0 && this.log.children[start].classList.contains("consequence")) start -= 1;
    const told = steps.slice(start, this.position);
    const attack = told.findLast(
      (step) =>
        (step.target !== undefined && step.target !== step.unit) ||
        step.targets?.some((id) => id !== step.unit),
    );
    const ends = (attack?.targets ?? [attack?.target])
      .flatMap((target) => [attack?.unit, target])
      .flatMap((id) => views.get(id ?? -1) ?? []);
    this.drawing.drawLine(".tracer", ends, {
      miss:
        attack?.result === "miss" || attack?.result === "misfire" || attack?.succeeded === false,
    });

    const moved = told.findLastIndex((step) => step.type === "move" || step.type === "push_back");
    const move = told[moved];
    const route = move?.route?.map(([x, y]) => ({ x, y: depth - y }));
    const path = move
      ? (route ??
        [this.viewsAfter(start + moved), views].flatMap((then) => then.get(move.unit ?? -1) ?? []))
      : [];
    const declared = steps
      .slice(0, start + moved)
      .findLast(
        (step) => step.type === "turn" || (step.type === "charge" && step.unit === move?.unit),
      );
    this.drawing.drawLine(".trail", path, {
      charge: move?.manner === "charge" || (move?.type === "move" && declared?.type === "charge"),
    });
    return ends;
  }

  /** @param {Map<number, View>} views */
  fillRoster(views) {
    for (const view of views.values()) {
      const input = find(this.root, `.roster [value="${view.id}"]`, HTMLInputElement);
      const label = input.parentElement ?? input;
      input.checked = view.id === this.selected;
      label.className = view.state === "present" || view.state === "away" ? "" : "absent";
      find(label, "span", HTMLElement).textContent = {
        present: view.status,
        fallen: "lost",
        away: "got away",
        reserve: "in reserve",
      }[view.state];
    }
    for (const side of [0, 1]) {
      const count = (/** @type {string} */ which) =>
        this.drawing.svg.querySelectorAll(`.unit.colour${side}${which}`).length;
      const [left, away] = [count(":not(.fallen, .away)"), count(".away")];
      const still = left > 0 ? `, and ${left} on the table` : "";
      find(this.root, `[data-left="${side}"]`, HTMLElement).textContent =
        away > 0 ? `${away} got away${still}` : `${left} left`;
    }
  }

  fillGoals() {
    const met = this.story.steps.slice(0, this.position).filter((step) => step.type === "goal");
    /** @type {(steps: import("./drawing.js").Step[]) => string} */
    const pointsOf = (steps) => {
      const points = steps.reduce((sum, step) => sum + (step.points ?? 0), 0);
      return `${points} ${points === 1 ? "point" : "points"}`;
    };
    this.root.querySelectorAll(".goals section").forEach((section, side) => {
      const own = met.filter((step) => step.side === side);
      section.querySelector("[data-score]")?.replaceChildren(pointsOf(own));
      section.querySelectorAll("li").forEach((line, at) => {
        const times = own.filter((step) => step.goal === at + 1);
        const gain = times.some((step) => step.points) ? `: ${pointsOf(times)}` : "";
        line.classList.toggle("met", times.length > 0);
        find(line, "b", HTMLElement).textContent = times.length > 0 ? `Met${gain}.` : "";
      });
    });
  }

  /**
   * @param {number} wanted
   * @param {number[]} [interest]  The units to keep in view, if not those of the action.
   */
  show(wanted, interest) {
    const { steps } = this.story;
    this.position = Math.max(0, Math.min(wanted, steps.length));
    const step = steps[this.position - 1];
    const views = this.viewsAfter(this.position);
    for (const view of views.values())
      this.drawing.drawUnit(view, {
        acting: view.id === step?.unit,
        selected: view.id === this.selected,
      });
    const ends = this.drawAction(views);
    this.drawing.drawObjectives(this.historyAfter(this.position));
    this.fillRoster(views);
    this.fillGoals();
    const [first] = views.keys();
    const wantedUnits = interest ?? [
      step?.unit ?? this.selected ?? (step ? -1 : first),
      ...ends.map(({ id }) => id),
    ];
    if (interest?.length !== 0)
      this.drawing.follow([...new Set(wantedUnits)].flatMap((id) => views.get(id) ?? []));
    find(this.root, '[data-do="zoom"]', HTMLElement).textContent = this.drawing.isCloseUp()
      ? "Whole table"
      : "Zoom in";

    this.log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.log.children[this.position - 1];
    line?.setAttribute("aria-current", "step");
    this.log.scrollTop =
      line instanceof HTMLElement ? line.offsetTop - this.log.clientHeight / 2 : 0;
    this.slider.value = String(this.position);
    const when = step ? `Turn ${step.turn}` : "Deployment";
    find(this.root, ".controls output", HTMLOutputElement).value =
      `${when}, step ${this.position} of ${steps.length}`;
    const chosen = this.root.querySelector(".roster label:has(:checked)");
    const about = [...(chosen?.querySelectorAll("b, span") ?? [])]
      .map((part) => part.textContent)
      .filter(Boolean)
      .join(": ");
    const now = find(this.root, ".now", HTMLElement);
    now.ariaLive = this.timer ? "off" : "polite";
    now.replaceChildren(
      line?.textContent ?? "The sides are deployed. Choose a unit to follow its state.",
      " ",
      Object.assign(document.createElement("b"), { textContent: about }),
    );
  }

  /**
   * @param {number | undefined} id
   * @param {boolean} seek  Whether the view goes to it.
   */
  select(id, seek = true) {
    this.selected = id;
    this.show(this.position, seek && id !== undefined ? [id] : []);
    const label = this.root.querySelector(".roster label:has(:checked)");
    const roster = find(this.root, ".roster", HTMLElement);
    if (label instanceof HTMLElement && !roster.contains(document.activeElement))
      roster.scrollTop = label.offsetTop - roster.clientHeight / 2;
  }

  /** @param {number} stride */
  selectNext(stride) {
    const ids = this.story.units.map(([id]) => id);
    const at = this.selected === undefined ? Math.min(-stride, 0) : ids.indexOf(this.selected);
    this.select(ids.at((at + stride) % ids.length));
  }

  pause() {
    window.clearTimeout(this.timer);
    this.timer = 0;
    find(this.root, '[data-do="play"]', HTMLElement).textContent = "Play";
  }

  play() {
    const { steps } = this.story;
    this.show((this.position % steps.length) + 1);
    if (this.position === steps.length) {
      this.pause();
      return;
    }
    this.timer = window.setTimeout(
      () => this.play(),
      steps[this.position - 1].target === undefined ? 280 : 700,
    );
    find(this.root, '[data-do="play"]', HTMLElement).textContent = "Pause";
  }

  /** @param {number} wanted */
  jump(wanted) {
    this.pause();
    this.show(wanted);
  }
}

/** @type {Map<Element, Viewer>} */
const viewers = new Map();

/** A viewer can measure itself only once it is shown. @param {Element} root */
function start(root) {
  if (!viewers.has(root)) viewers.set(root, new Viewer(root));
}

for (const root of document.querySelectorAll("main > .viewer")) start(root);
for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => {
    const dialog = find(document, `#${button.getAttribute("data-opens")}`, HTMLDialogElement);
    history.pushState({ battle: dialog.id }, "");
    followHistory();
  });
}

/** An open battle has an entry in the browser's history, so that Back closes it. */
function followHistory() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.id !== history.state?.battle) dialog.close();
    else if (!dialog.open) {
      dialog.showModal();
      start(find(dialog, ".viewer", HTMLElement));
    }
  }
}

window.addEventListener("popstate", followHistory);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => {
    if (!dialog.open && history.state?.battle === dialog.id) history.back();
  });
}
