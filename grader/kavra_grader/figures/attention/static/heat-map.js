import { el, fill, put, spoken, uniqueId } from "../shared/dom.js";
import { fixed, heat } from "../shared/numbers.js";

// How many letters of column labels fit side by side on a phone.
const LETTERS_ACROSS = 28;

/** A weight's shade. It changes fastest around an even share, where most weights lie. */
function shade(weight, count) {
  const curve = (part) => 1 - 1 / (1 + (part * count) ** 2 / 1.5);
  return heat(curve(weight) / curve(1));
}

function moved(key, row, column, lastColumn) {
  return {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    Home: [row, 0],
    End: [row, lastColumn],
  }[key];
}

/** Draws the grid, which is one stop for Tab. `picked` is called with a cell's row and column. */
export function heatMap({ queries, keys, words }, picked) {
  const cells = queries.map((_, row) =>
    keys.map((_, column) => {
      const cell = el("td");
      cell.addEventListener("click", () => picked(row, column));
      cell.addEventListener("keydown", (event) => {
        const to = !event.altKey && moved(event.key, row, column, keys.length - 1);
        if (!to) return;
        event.preventDefault();
        if (!cells[to[0]]?.[to[1]]) return;
        picked(...to);
        cells[to[0]][to[1]].focus();
      });
      return cell;
    }),
  );
  const head = (scope) => (label) => el("th", { scope }, el("span", {}, label));
  const [rowHeads, columnHeads] = [queries.map(head("row")), keys.map(head("col"))];
  const axes = [`${words.keys} →`, `${words.queries} ↓`].map((axis) => el("div", {}, axis));
  const hint = el("p", { class: "fig-hint", id: uniqueId() }, words.map);
  const table = el(
    "table",
    { role: "grid", "aria-labelledby": hint.id },
    el("thead", {}, el("tr", {}, el("th", { scope: "col", class: "corner" }, axes), columnHeads)),
    el("tbody", {}, cells.map((line, row) => el("tr", {}, rowHeads[row], line))),
  );
  const letters = keys.length * Math.max(...keys.map((label) => label.length));
  const isDense = keys.length > 6;
  table.classList.toggle("dense", isDense);
  table.classList.toggle("upright", letters > LETTERS_ACROSS);
  table.style.setProperty("--columns", keys.length);

  function show(rows, pick) {
    rows.forEach(({ weights, hidden }, row) => {
      cells[row].forEach((cell, column) => {
        const isPicked = row === pick.row && column === pick.column;
        const digits = keys.length > 4 || [0, 1].includes(weights[column]) ? 0 : 1;
        const number = fixed(weights[column] * 100, digits);
        const weight = isDense ? number : fill(words.percent, { number });
        put(cell, weight, hidden[column] && spoken(`, ${words.hidden}`));
        cell.className = hidden[column] ? "masked" : shade(weights[column], keys.length);
        cell.tabIndex = isPicked ? 0 : -1;
        cell.setAttribute("aria-selected", isPicked);
      });
    });
    rowHeads.forEach((label, row) => label.classList.toggle("picked", row === pick.row));
    columnHeads.forEach((label, at) => label.classList.toggle("picked", at === pick.column));
  }
  const node = el("div", { class: "fig-stack" }, el("div", { class: "fig-scroll" }, table), hint);
  return { node, show };
}
