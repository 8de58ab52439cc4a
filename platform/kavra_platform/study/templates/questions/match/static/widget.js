// One row is marked, and a piece that is picked goes there. The hidden inputs hold the answer.
import { announce } from "../../core/announce.js";
import { dragPieces, isOver } from "../../study/drag.js";
import { widgets } from "../../study/widgets.js";

function setUp(question) {
  const rows = [...question.querySelectorAll(".pair")];
  const pieces = [...question.querySelectorAll(".piece")];
  const inputOf = (row) => row.querySelector("input");
  const nameOf = (row) => row.firstElementChild.textContent;
  const pieceIn = (row) => pieces.find((piece) => piece.value === inputOf(row).value);
  let marked = rows.find((row) => !pieceIn(row)) ?? rows[0];

  function draw() {
    for (const row of rows) {
      const slot = row.querySelector(".slot");
      const text = pieceIn(row)?.querySelector(".text").cloneNode(true);
      slot.replaceChildren(text ?? row.parentElement.dataset.empty);
      slot.classList.toggle("filled", Boolean(text));
      slot.ariaPressed = row === marked;
    }
    for (const piece of pieces) {
      piece.classList.toggle("used", rows.some((row) => pieceIn(row) === piece));
    }
  }

  function pair(piece, row) {
    inputOf(row).value = piece.value;
    inputOf(row).dispatchEvent(new Event("input", { bubbles: true }));
    const after = rows.indexOf(row) + 1;
    const next = [...rows.slice(after), ...rows.slice(0, after)].find((each) => !pieceIn(each));
    marked = next ?? row;
    announce(`${nameOf(row)}: ${piece.textContent.trim()}. ${next ? `${nameOf(next)}?` : ""}`);
    draw();
  }

  for (const piece of pieces) piece.addEventListener("click", () => pair(piece, marked));
  for (const row of rows) {
    row.querySelector(".slot").addEventListener("click", (event) => {
      marked = row;
      draw();
      // By keyboard, the pieces would otherwise be several stops away.
      if (!event.detail) pieces[0].focus();
    });
  }
  dragPieces(question, (x, y) => rows.find((row) => isOver(row, x, y, 4)), pair);
  question.addEventListener("restored", draw);
  draw();
}

widgets.set("match", setUp);
