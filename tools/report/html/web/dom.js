/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Makes an element. Strings become text nodes, so what users wrote can never turn into markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

/** @param {Element} parent */
function controlsIn(parent) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("button, select, input, a, [tabindex]")]);
}

/**
 * Replaces the children. Keyboard focus among them goes to the new control with the same `data-key`, or else to
 * the one in the same place.
 * @template {HTMLElement} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const place =
    focused instanceof HTMLElement && parent.contains(focused) ? controlsIn(parent).indexOf(focused) : -1;
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
  if (place < 0) return parent;

  const key = focused?.getAttribute("data-key");
  const controls = controlsIn(parent);
  const heir =
    (key && controls.find(({ dataset }) => dataset.key === key)) || controls[place] || controls.at(-1);
  heir?.focus({ preventScroll: true });
  return parent;
}

/**
 * @param {string} text
 * @param {() => void} onClick
 * @param {string} [label] for a button whose text is a sign
 */
export function button(text, onClick, label) {
  const element = el("button", { type: "button", ...(label && { "aria-label": label, title: label }) }, text);
  element.addEventListener("click", () => element.getAttribute("aria-disabled") !== "true" && onClick());
  return element;
}

/**
 * Not by `disabled`, which would take the keyboard focus from the button.
 * @param {HTMLButtonElement} control
 * @param {boolean} enabled
 */
export function enable(control, enabled) {
  control.setAttribute("aria-disabled", `${!enabled}`);
}

/**
 * A labelled drop-down list.
 * @param {string} label
 * @param {string[]} options
 * @param {number} chosen
 * @param {(index: number) => void} onChange
 */
export function choice(label, options, chosen, onChange) {
  const select = el("select", { "aria-label": label }, ...options.map((text) => el("option", {}, text)));
  select.selectedIndex = chosen;
  select.addEventListener("change", () => onChange(select.selectedIndex));
  return el("label", { class: "choice" }, el("span", {}, label), select);
}

/**
 * Calls back once the element is laid out, and whenever its width changes.
 * @param {Element} element
 * @param {(width: number) => void} callback
 */
export function onWidth(element, callback) {
  let last = 0;
  new ResizeObserver(() => {
    if (element.clientWidth === last || element.clientWidth === 0) return;
    last = element.clientWidth;
    requestAnimationFrame(() => callback(last));
  }).observe(element);
}
