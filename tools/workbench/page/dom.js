// Making elements, and bringing the page into line with new ones. Text only ever becomes text nodes.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {(event: PointerEvent & KeyboardEvent, field: HTMLInputElement) => void} Listener */
/** @typedef {{[name: `on${string}`]: Listener} & {[name: string]: string | number | boolean | undefined | Listener}} Attributes */
/** @typedef {(first?: Attributes | Child, ...children: Child[]) => Element} Maker */

const svgTags = new Set([
  "svg",
  "rect",
  "line",
  "circle",
  "g",
  "path",
  "polygon",
  "polyline",
  "text",
  "image",
]);

/** @type {WeakMap<Element, Record<string, Listener>>} */
const listeners = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  const element = /** @type {HTMLInputElement} */ (event.currentTarget);
  listeners
    .get(element)
    ?.[event.type]?.(/** @type {PointerEvent & KeyboardEvent} */ (event), element);
}

/**
 * @param {Element} element
 * @param {Record<string, Listener>} own
 */
function listen(element, own) {
  listeners.set(element, own);
  for (const type of Object.keys(own)) element.addEventListener(type, dispatch);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes  Those that are false are left out.
 * @param {Child[]} children
 */
function makeElement(tag, attributes, ...children) {
  const element = svgTags.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  /** @type {Record<string, Listener>} */
  const own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") own[name.slice(2)] = value;
    else if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  listen(element, own);
  for (const child of children.flat(2)) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/** @type {(first: Attributes | Child) => first is Attributes} */
const isAttributes = (first) => first?.constructor === Object;

/** @type {(tag: string) => Maker} */
function makerOf(tag) {
  return (first, ...rest) =>
    isAttributes(first) ? makeElement(tag, first, ...rest) : makeElement(tag, {}, first, ...rest);
}

/**
 * A maker for each tag, whose attributes may be left out: `el.p({ class: "lead" }, el.b("Text"))`.
 * @type {Record<string, Maker>}
 */
export const el = new Proxy({}, { get: (_, tag) => makerOf(String(tag)) });

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function updateElement(old, fresh) {
  const typing =
    old === document.activeElement && old.getAttribute("value") === fresh.getAttribute("value");
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  listen(old, listeners.get(fresh) ?? {});
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  update(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement) old.value = chosen;
  if (old instanceof HTMLInputElement) {
    old.checked = fresh.hasAttribute("checked");
    if (!typing && old.value !== old.defaultValue) old.value = old.defaultValue;
  }
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element
    ? `${node.nodeName} ${node.getAttribute("data-key") ?? node.getAttribute("id")}`
    : "";

/**
 * Changes no more than it must, so that the focus, the scrolling and half-typed text stay.
 * An element with an `id` or a `data-key` is kept only for one with the same.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function update(parent, children) {
  const wanted = new Set(children.map(identity));
  for (const child of [...parent.childNodes]) {
    if (!wanted.has(identity(child))) child.remove();
  }
  children.forEach((fresh, at) => {
    const old = parent.childNodes[at];
    if (!old || identity(old) !== identity(fresh)) parent.insertBefore(fresh, old ?? null);
    else if (old instanceof Element && fresh instanceof Element) updateElement(old, fresh);
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}
