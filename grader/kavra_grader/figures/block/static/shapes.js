import { el, svg } from "../shared/dom.js";
import { tuple } from "../shared/numbers.js";

const [WIDEST, TALLEST, LARGEST_CELL, SMALLEST_CELL, MAX_SHEETS, OFFSET] = [88, 36, 5, 2.5, 4, 3];

/** One scale for a whole figure, so that its arrays can be compared by eye. */
export function cellSize(shapes) {
  const largest = (axis) => Math.max(...shapes.map((shape) => shape.at(axis)));
  return Math.min(LARGEST_CELL, WIDEST / largest(-1), TALLEST / largest(-2));
}

/** An array as a grid, with a sheet for each head. */
function sketch(shape, cell) {
  const [rows, columns] = shape.slice(-2);
  const [height, width] = [rows, columns].map((count) => Math.max(SMALLEST_CELL, count * cell));
  const sheets = shape.length > 2 ? Math.min(shape[0], MAX_SHEETS) : 1;
  const depth = (sheets - 1) * OFFSET;
  const lines = (count, line) =>
    cell < SMALLEST_CELL ? "" : Array.from({ length: count }, (_, at) => line(at * cell)).join("");
  const grid = lines(rows, (y) => `M0 ${y}h${width}`) + lines(columns, (x) => `M${x} 0v${height}`);
  const behind = Array.from({ length: sheets }, (_, at) => depth - at * OFFSET);
  const [across, down] = [width + depth + 2, height + depth + 2];
  const viewBox = `-1 ${-depth - 1} ${across} ${down}`;
  return svg(
    "svg",
    { width: across, height: down, viewBox, "aria-hidden": "true" },
    behind.map((shift) => svg("rect", { x: shift, y: -shift, width, height })),
    svg("path", { d: grid }),
  );
}

export function shapeList(shapes, cell, words) {
  const rows = Object.entries(shapes).map(([name, shape]) => {
    const size = el("dd", {}, el("b", {}, tuple(shape)), sketch(shape, cell));
    return el("div", {}, el("dt", {}, words[name]), size);
  });
  return el("dl", { class: "shapes" }, rows);
}
