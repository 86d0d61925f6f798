// The controls and the phrases that the views share.
import { el } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Problem } from "./api.js" */
/** @typedef {{name: string, title: string, group?: string}} Choice */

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
      .filter((choice) => choice.group === group)
      .map(({ name, title }) => el.option({ value: name, selected: name === value }, title));
  const groups = [...new Set(choices.flatMap(({ group }) => group ?? []))];
  return el.select(
    { onchange: (_, input) => change(input.value), ...attributes },
    options(undefined),
    groups.map((label) => el.optgroup({ label }, options(label))),
  );
}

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
export function problemText({ place, message }) {
  const plain = message.replace(
    /(^|\s)--([a-z-]+)/g,
    (_, space, flag) => space + capitalised(flag),
  );
  return place && !place.startsWith("--") ? `${place}: ${plain}` : capitalised(plain);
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
