// The controls of figures. They are native inputs, which bring their own keyboard, touch and screen reader support.
import { el, put, uniqueId } from "./dom.js";

export function slider(label, { min, max, step = 1, value, write = String }, changed) {
  const input = el("input", { type: "range", id: uniqueId(), min, max, step, value });
  const shown = el("b", { "aria-hidden": "true" });
  const show = () => {
    const text = write(input.valueAsNumber);
    put(shown, text);
    input.setAttribute("aria-valuetext", text);
  };
  const set = (number) => {
    input.value = number;
    show();
    changed(input.valueAsNumber);
  };
  input.addEventListener("input", () => set(input.value));
  show();
  const name = el("label", { for: input.id }, label);
  return { node: el("div", { class: "fig-slider" }, name, shown, input), set };
}

export function toggle(label, checked, changed) {
  const input = el("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => changed(input.checked));
  return el("label", { class: "fig-switch" }, input, label);
}

/** `options` are pairs of a value and its label. */
export function choice(legend, options, chosen, changed) {
  const name = uniqueId();
  const labels = options.map(([value, label]) => {
    const input = el("input", { type: "radio", name, checked: value === chosen });
    input.addEventListener("change", () => changed(value));
    return el("label", {}, input, el("span", {}, label));
  });
  return el("fieldset", { class: "fig-choice" }, el("legend", {}, legend), el("div", {}, labels));
}

export function button(label, pressed, kind = false) {
  const node = el("button", { type: "button", class: kind }, label);
  node.addEventListener("click", () => node.getAttribute("aria-disabled") === "true" || pressed());
  return node;
}

/** Avoids `disabled`, which would move the keyboard's focus out of the figure. */
export const enable = (node, enabled) => node.setAttribute("aria-disabled", String(!enabled));

export const disclosure = (summary, ...content) =>
  el("details", { class: "fig-more" }, el("summary", {}, summary), content);
