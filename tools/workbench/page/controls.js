// The controls and the phrases that the views share.
import { h } from "./dom.js";

/** @typedef {import("./dom.js").Attributes} Attributes */
/** @typedef {import("./api.js").Problem} Problem */
/** @typedef {{name: string, title: string, group?: string}} Choice */

/**
 * One that is disabled keeps the focus, since pressing it may be what disabled it.
 * @param {string} label
 * @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export const button = (label, act, { disabled, ...attributes } = {}) =>
  h(
    "button",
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
  h(
    "div",
    { class: "field", "data-key": label },
    h("label", {}, h("span", {}, label), control),
    help && h("small", {}, help),
  );

/**
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {Attributes} [attributes]
 */
export const textInput = (value, change, attributes = {}) =>
  h("input", {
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
      .map(({ name, title }) => h("option", { value: name, selected: name === value }, title));
  const groups = [...new Set(choices.flatMap(({ group }) => group ?? []))];
  return h(
    "select",
    { onchange: (_, input) => change(input.value), ...attributes },
    options(undefined),
    groups.map((label) => h("optgroup", { label }, options(label))),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export const checkbox = (label, checked, change) =>
  h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", checked, onchange: (_, input) => change(input.checked) }),
    label,
  );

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
  h(
    "ul",
    { class: "problems", role: "alert", "data-key": "problems" },
    problems.map((problem) => h("li", {}, problemText(problem))),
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
  return h(
    "div",
    { class: "command" },
    h("code", {}, command),
    h("button", { type: "button", onclick: copy, "aria-label": "Copy the command" }, "Copy"),
  );
}
