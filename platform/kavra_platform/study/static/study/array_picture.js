// <array-picture>: expected, yours and the difference as heat maps. Only a window is ever drawn.
import { keepScrollersReachable } from "../core/focusable_scroll.js";

const WINDOW = { rows: 12, columns: 8 };

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const range = (count) => [...Array(count).keys()];
const shapeText = (shape) => `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;
const largest = (cells) => cells.reduce((most, cell) => Math.max(most, Math.abs(cell) || 0), 0);

function formatCell(cell, digits) {
  if (typeof cell === "boolean") return cell ? "True" : "False";
  if (typeof cell !== "number" || (Number.isInteger(cell) && Math.abs(cell) < 1e15)) return `${cell}`;
  const size = Math.abs(cell);
  if (size < 10 ** -digits || size >= 1e6) return cell.toExponential(digits - 2);
  return `${Number(cell.toFixed(digits))}`;
}

// Returns the fewest digits at which all differing cells look different.
function digitsFor(expected, yours, differing) {
  const alike = (digits) => (at) => formatCell(expected[at], digits) === formatCell(yours[at], digits);
  return [3, 4, 5, 6, 8].find((digits) => !differing.some(alike(digits))) ?? 10;
}

function indexOf(at, shape) {
  const stride = (axis) => shape.slice(axis + 1).reduce((product, size) => product * size, 1);
  return shape.map((size, axis) => Math.floor(at / stride(axis)) % size);
}

function heatMap({ title, shape, cells, scale, className = "" }, view, differing, digits, words) {
  const [height, width] = [1, ...shape].slice(-2);
  const slice = view.slice.reduce((at, index, axis) => at * shape[axis] + index, 0);
  const rows = range(height).slice(view.row, view.row + WINDOW.rows);
  const columns = range(width).slice(view.column, view.column + WINDOW.columns);

  function cell(at) {
    const level = Math.round((9 * Math.abs(cells[at])) / scale) || 0;
    const classes = `heat-${Math.min(level, 9)}${cells[at] < 0 && className !== "gap" ? " below" : ""}`;
    const text = formatCell(cells[at], digits);
    if (!differing.has(at)) return make("td", { className: classes }, text);
    const note = make("span", { className: "visually-hidden" }, ` (${words.differs})`);
    return make("td", { className: classes }, make("mark", {}, text, note));
  }

  const headers = columns.map((column) => make("th", { scope: "col" }, column));
  const table = make(
    "table",
    { className: `array ${className}` },
    make("caption", {}, title, " ", className ? "" : make("code", {}, shapeText(shape))),
    make("tr", {}, make("td"), ...headers),
    ...rows.map((row) => {
      const header = shape.length > 1 ? make("th", { scope: "row" }, row) : make("td");
      return make("tr", {}, header, ...columns.map((at) => cell((slice * height + row) * width + at)));
    }),
  );
  return make("div", { className: "scroll" }, table);
}

// Draws heat maps of one shape, with menus that choose their slice and window.
function viewer(maps, differing, digits, words) {
  const { shape } = maps[0];
  const indices = differing.map((at) => indexOf(at, shape));
  const sizes = shape.length > 1 ? shape : [1, ...shape];
  const steps = [...sizes.slice(2).fill(1), WINDOW.rows, WINDOW.columns];
  const names = [...sizes.slice(2).map((_, axis) => `${words.axis} ${axis}`), words.rows, words.columns];
  const [container, marked] = [make("div", { className: "maps" }), new Set(differing)];

  const pickers = sizes.map((size, axis) => {
    const step = steps[axis];
    const blocks = indices.map((index) => Math.floor((index.at(axis - sizes.length) ?? 0) / step));
    const options = range(Math.ceil(size / step)).map((block) => {
      const [from, to] = [block * step, Math.min((block + 1) * step, size) - 1];
      const text = `${from}${to > from ? `–${to}` : ""}${blocks.includes(block) ? " ≠" : ""}`;
      return new Option(text, from, false, block === blocks[0]);
    });
    return make("select", { onchange: draw }, ...options);
  });

  function draw() {
    const picked = pickers.map((picker) => Number(picker.value));
    const view = { slice: picked.slice(0, -2), row: picked.at(-2), column: picked.at(-1) };
    container.replaceChildren(...maps.map((map) => heatMap(map, view, marked, digits, words)));
    keepScrollersReachable(container);
  }

  draw();
  const labels = pickers.map((picker, axis) => make("label", {}, names[axis], " ", picker));
  const needed = labels.filter((_, axis) => pickers[axis].length > 1);
  return make("div", {}, make("div", { className: "pickers" }, ...needed), container);
}

function picture(words) {
  const [expected, yours, differing] = JSON.parse(words.arrays);
  // Both maps use the expected array's scale, so that one huge wrong value does not fade the rest.
  const scale = largest(expected.cells) || 1;
  const maps = [{ title: words.expected, ...expected, scale }, { title: words.yours, ...yours, scale }];
  if (!differing.length) {
    const viewers = maps.map((map) => viewer([map], [], 3, words));
    return [make("p", { className: "quiet" }, words.shapes), make("div", { className: "maps" }, ...viewers)];
  }
  const wrong = new Set(differing);
  const cells = expected.cells.map((cell, at) => {
    const gap = wrong.has(at) ? yours.cells[at] - cell : 0;
    return Number.isNaN(gap) ? "≠" : gap;
  });
  const digits = digitsFor(expected.cells, yours.cells, differing);
  const derived = (title, values, className) => ({ title, shape: expected.shape, cells: values, scale: largest(values), className });
  if (differing.length === cells.length && cells.length > 1 && cells.some(Number.isFinite)) {
    // Marking every cell would say nothing. How far off each one is may show a pattern.
    const ratios = expected.cells.map((cell, at) => yours.cells[at] / cell).map((ratio) => (Number.isFinite(ratio) ? ratio : "–"));
    maps.push(derived(words.difference, cells, "signed"), derived(words.ratio, ratios, "signed"));
    return [make("p", { className: "quiet" }, words.all), viewer(maps, [], digits, words)];
  }
  maps.push(derived(words.difference, cells, "gap"));
  const count = `${words.count}: ${differing.length} / ${cells.length}`;
  return [viewer(maps, differing, digits, words), make("p", { className: "quiet" }, count)];
}

customElements.define(
  "array-picture",
  class extends HTMLElement {
    connectedCallback() {
      this.replaceChildren(...picture(this.dataset));
    }
  },
);
