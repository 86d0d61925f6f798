// The controls and the phrases that the views share.
import { el } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Choice, Estimate, Problem } from "./api.js" */

/**
 * One that is disabled keeps the focus, since pressing it may be what disabled it.
 * @param {string} label
 * @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export const button = (label, act, { disabled, ...attributes } = {}) =>
  el.button(
    {
      type: "button",
      onclick: () => disabled || act(),
      "aria-disabled": Boolean(disabled) && "true",
      ...attributes,
    },
    label,
  );

/**
 * @param {string} label
 * @param {Element} control
 * @param {string} [help]
 */
export const field = (label, control, help) =>
  el.div(
    { class: "field", "data-key": label },
    el.label(el.span(label), control),
    help && el.small(help),
  );

/**
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {Attributes} [attributes]
 */
export const textInput = (value, change, attributes = {}) =>
  el.input({
    value,
    autocomplete: "off",
    spellcheck: "false",
    oninput: (_, input) => change(input.value),
    ...attributes,
  });

/**
 * @param {Choice[]} choices
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {Attributes} [attributes]
 */
export function select(choices, value, change, attributes = {}) {
  /** @param {string | undefined} group */
  const options = (group) =>
    choices
      .filter((choice) => (choice.group ?? undefined) === group)
      .map(({ name, title }) => el.option({ value: name, selected: name === value }, title));
  const groups = [...new Set(choices.flatMap(({ group }) => group ?? []))];
  return el.select(
    { onchange: (_, input) => change(input.value), ...attributes },
    options(undefined),
    groups.map((label) => el.optgroup({ label }, options(label))),
  );
}

/** What each `picker` shows, until its button is pressed. @type {Map<string, string>} */
const picked = new Map();

/**
 * A menu that does nothing until its button is pressed, since an arrow key changes a menu's value.
 * @param {string} label  It is the menu's name, and no other in view has it.
 * @param {string} prompt
 * @param {Choice[]} choices
 * @param {(name: string) => unknown} add
 */
export function picker(label, prompt, choices, add) {
  const shown = choices.find(({ name }) => name === picked.get(label))?.name ?? "";
  const take = () => {
    const name = picked.get(label);
    picked.delete(label);
    if (name) add(name);
  };
  return el.span(
    { class: "picker", "data-key": "picker" },
    select([{ name: "", title: prompt }, ...choices], shown, (name) => picked.set(label, name), {
      "aria-label": label,
    }),
    button("Add", take, {
      "aria-label": `Add to the ${label.charAt(0).toLowerCase()}${label.slice(1)}`,
    }),
  );
}

/** Something that has been added, and that a press takes off. @type {(text: string, owner: string, act: () => unknown) => Element} */
export const chip = (text, owner, act) =>
  button(`${text} \u00d7`, act, { class: "chip", "aria-label": `Take ${text} off ${owner}` });

/**
 * Names that are added from a menu, and taken off one by one.
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string[]} names
 * @param {(names: string[]) => unknown} change
 * @param {string} [help]
 */
export const namesField = (label, choices, names, change, help) =>
  el.fieldset(
    { class: "field", "data-key": label },
    el.legend(label),
    el.div(
      { class: "chips" },
      names.map((name, at) =>
        chip(choiceCalled(choices, name)?.title ?? name, label, () =>
          change(names.toSpliced(at, 1)),
        ),
      ),
      picker(label, "Choose\u2026", choices, (name) => change([...names, name])),
    ),
    help && el.small(help),
  );

/** One text may hold several, with a plus between them. @param {string[] | string} [names] */
export const namesIn = (names = []) =>
  Array.isArray(names)
    ? names
    : names
        .split("+")
        .map((name) => name.trim())
        .filter(Boolean);

/** As the server compares names. @param {string} name */
export const folded = (name) => name.toLowerCase().replace(/[\s_-]+/g, " ");

/** @type {(choices: Choice[], name: string) => Choice | undefined} */
const choiceCalled = (choices, name) => choices.find((each) => folded(each.name) === folded(name));

/**
 * A menu that may be left blank, and that keeps a value which is not among its choices.
 * @type {(choices: Choice[], value: string, change: (value: string) => unknown, attributes?: Attributes, blank?: string) => Element}
 */
export function optionalSelect(choices, value, change, attributes, blank = "") {
  const known = choiceCalled(choices, value);
  const own = value && !known ? [{ name: value, title: value }] : [];
  return select(
    [{ name: "", title: blank }, ...own, ...choices],
    known?.name ?? value,
    change,
    attributes,
  );
}

/** A field that takes effect on Enter, or on being left. @type {typeof textInput} */
export const entry = (value, change, attributes = {}) =>
  textInput(value, () => {}, { onchange: (_, input) => change(input.value.trim()), ...attributes });

/** `1,000` loses its comma, and `2,5` gains a point. Any other text stays as it is. @param {string} typed */
export function plainNumber(typed) {
  const text = typed.trim();
  if (/^-?[1-9]\d{0,2}([, \u00a0\u202f]\d{3})+(\.\d+)?$/.test(text))
    return text.replace(/[^\d.-]/g, "");
  return text.replace(/^(-?\d+),(\d{1,2})$/, "$1.$2");
}

/** Text that is no number is passed on, for the server to refuse. @param {string} typed */
export const numberIn = (typed) =>
  /^-?\d*\.?\d+$/.test(plainNumber(typed)) ? Number(plainNumber(typed)) : typed;

/** "the-élan" for "The Élan", as a file's name. @param {string} text */
export const slugOf = (text) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");

/** "53%" @param {Estimate} share */
export const percent = ({ value }) => `${Math.round(100 * value)}%`;
/** "(52-54)" @param {Estimate} share */
export const percentInterval = ({ low, high }) =>
  `(${Math.floor(100 * low)}-${Math.ceil(100 * high)})`;
/** "53% (52-54)" @param {Estimate} share */
export const percentRange = (share) => `${percent(share)} ${percentInterval(share)}`;

/** @type {(label: string, ...rest: Parameters<typeof select>) => Element} */
export const selectField = (label, ...rest) => field(label, select(...rest));

/** @type {(label: string, ...rest: Parameters<typeof textInput>) => Element} */
export const textField = (label, ...rest) => field(label, textInput(...rest));

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export const checkbox = (label, checked, change) =>
  el.label(
    { class: "check" },
    el.input({ type: "checkbox", checked, onchange: (_, input) => change(input.checked) }),
    label,
  );

/** A cross that takes something away. @type {(label: string, act: () => unknown) => Element} */
export const cross = (label, act) => button("\u00d7", act, { class: "bare", "aria-label": label });

/** A row of buttons. @param {Child[]} controls */
export const actions = (...controls) =>
  el.p({ class: "actions", "data-key": "actions" }, ...controls);

/** A view's title, which takes the focus when the view opens. @param {string} text */
export const heading = (text) => el.h1({ tabindex: -1 }, text);

/** @type {(view: string, text: string) => Element} */
export const link = (view, text) => el.a({ href: `#/${view}` }, text);

/** @type {(text: string, isAlert?: boolean) => Element} */
export const badge = (text, isAlert) => el.b({ class: isAlert ? "badge alert" : "badge" }, text);

/** @param {string} text */
const item = (text) => el.li(text);

/** @param {string[]} notes */
export const noteList = (notes) =>
  notes.length > 0 && el.ul({ class: "notes", "data-key": "notes" }, notes.map(item));

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A flag is called as its field is, and only a file is a place. @param {Problem} problem */
export function problemText({ place, message, plain: words = message }) {
  const plain = words.replace(/(^|\s)--([a-z-]+)/g, (_, space, flag) => space + capitalised(flag));
  return place && !/^(--|the (edit|change) )/.test(place)
    ? `${place}: ${plain}`
    : capitalised(plain);
}

/** @param {Problem[]} problems */
export const problemList = (problems) =>
  problems.length > 0 &&
  el.ul(
    { class: "problems", role: "alert", "data-key": "problems" },
    problems.map(problemText).map(item),
  );

/**
 * "1 edit", "1,200 battles"
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} command */
export function commandLine(command) {
  /** @type {(event: Event, own: Element) => Promise<void>} */
  const copy = async (_, own) => {
    await navigator.clipboard.writeText(command);
    own.textContent = "Copied";
  };
  return el.div(
    { class: "command" },
    el.code(command),
    el.button({ type: "button", onclick: copy, "aria-label": "Copy the command" }, "Copy"),
  );
}
