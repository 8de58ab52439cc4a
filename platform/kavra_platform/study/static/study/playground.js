// A question's playground, and <heat-maps>, which draws the maps that it returns.
import { keepScrollersReachable } from "../core/focusable_scroll.js";
import { make } from "./array_picture.js";
import { showOutcomes } from "./outcomes.js";

const visible = (label) => label.replaceAll(" ", "␣").replaceAll("\n", "↵");

function table({ labels, cells }, slice) {
  const size = labels.length;
  const rows = labels.map((label, row) => {
    const values = cells.slice((slice * size + row) * size).slice(0, size);
    const level = (value) => Math.min(Math.round(9 * Math.sqrt(Math.abs(value))), 9);
    const drawn = values.map((value) => make("td", { className: `heat-${level(value)}` }, Math.round(100 * value) || ""));
    return make("tr", {}, make("th", { scope: "row" }, visible(label)), ...drawn);
  });
  const headers = labels.map((label) => make("th", { scope: "col" }, make("span", {}, visible(label))));
  const parts = [make("tr", {}, make("td"), ...headers), ...rows];
  return make("div", { className: "scroll" }, make("table", { className: "array tokens" }, ...parts));
}

customElements.define(
  "heat-maps",
  class extends HTMLElement {
    connectedCallback() {
      const maps = JSON.parse(this.dataset.maps);
      const container = make("div");
      const draw = () => {
        const slice = pickers.reduce((at, picker) => at * picker.length + picker.selectedIndex, 0);
        container.replaceChildren(table(maps, slice));
        keepScrollersReachable(container);
      };
      const options = (count) => Array.from({ length: count }, (_, at) => new Option(at + 1));
      const pickers = maps.axes.map((_, axis) => make("select", { onchange: draw }, ...options(maps.shape[axis])));
      const labels = pickers.map((picker, axis) => make("label", {}, maps.axes[axis], " ", picker));
      this.replaceChildren(make("div", { className: "pickers" }, ...labels), make("p", { className: "quiet" }, this.dataset.caption), container);
      draw();
    }
  },
);

export function setUpPlayground(playground) {
  const form = playground.querySelector("form");
  showOutcomes(playground);
  form.addEventListener("input", ({ target }) => {
    const shown = target.parentElement.querySelector("[data-value]");
    if (shown) shown.textContent = target.valueAsNumber.toLocaleString(document.documentElement.lang);
  });
  document.getElementById(playground.dataset.after).addEventListener("outcome", ({ detail }) => {
    if (detail.dataset.verdict === "correct") [form.hidden, playground.querySelector("[data-locked]").hidden] = [false, true];
  });
}
