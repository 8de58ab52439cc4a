// Lines move between the tray and the sequence. The hidden inputs hold the answer.
import { announce } from "../../core/announce.js";
import { dragPieces, isOver } from "../../study/drag.js";
import { widgets } from "../../study/widgets.js";

function setUp(question) {
  const inputs = [...question.querySelectorAll("input[name=line]")];
  const [sequence, tray, template] = [".sequence", ".tray", "template"].map((selector) =>
    question.querySelector(selector),
  );
  const offered = [...tray.children];
  // Maps a tray line to its sequence row and back. Text is no key, since two lines may be equal.
  const counterpart = new Map();
  for (const [number, line] of offered.entries()) {
    const row = template.content.firstElementChild.cloneNode(true);
    const text = line.querySelector(".text").cloneNode(true);
    text.id = `${question.id}:line:${number}`;
    row.querySelector(".grip").after(text);
    for (const button of row.querySelectorAll("button")) button.setAttribute("aria-describedby", text.id);
    counterpart.set(line, row).set(row, line);
  }
  const rowOf = (piece) => (offered.includes(piece) ? counterpart.get(piece) : piece);

  function changed(row) {
    const rows = [...sequence.children];
    for (const line of offered) line.hidden = rows.includes(counterpart.get(line));
    inputs.forEach((input, at) => (input.value = counterpart.get(rows[at])?.value ?? ""));
    if (!row) return;
    inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
    const position = rows.indexOf(row) + 1;
    const { moved, removed } = sequence.dataset;
    announce(`${counterpart.get(row).textContent.trim()}: ${position ? `${moved} ${position}` : removed}`);
  }

  function move(row, target) {
    if (target === tray) row.remove();
    else if (target === sequence) sequence.append(row);
    else target.before(row);
    changed(row);
  }

  for (const [at, line] of offered.entries()) {
    line.addEventListener("click", () => {
      move(counterpart.get(line), sequence);
      const left = [...offered.slice(at), ...offered].find((each) => !each.hidden);
      (left ?? question.querySelector("[name=mode]")).focus({ preventScroll: true });
    });
  }
  sequence.addEventListener("click", ({ target }) => {
    const [way, row] = [target.dataset.move, target.closest("li")];
    if (!way) return;
    if (way === "out") {
      move(row, tray);
      return counterpart.get(row).focus({ preventScroll: true });
    }
    // The neighbour moves, since an element that is moved loses the focus.
    if (way === "-1" && row.previousElementSibling) row.after(row.previousElementSibling);
    if (way === "1" && row.nextElementSibling) row.before(row.nextElementSibling);
    changed(row);
  });

  function targetAt(x, y, piece) {
    if (!isOver(sequence, x, y, 10)) return isOver(tray, x, y, 10) ? tray : null;
    const isBelow = (row) => row.getBoundingClientRect().top + row.offsetHeight / 2 > y;
    return [...sequence.children].find((row) => row !== piece && isBelow(row)) ?? sequence;
  }
  dragPieces(question, targetAt, (piece, target) => move(rowOf(piece), target));

  function draw() {
    sequence.replaceChildren();
    for (const { value } of inputs) {
      const line = offered.find((each) => each.value === value && !counterpart.get(each).isConnected);
      if (line) sequence.append(counterpart.get(line));
    }
    changed();
  }
  question.addEventListener("restored", draw);
  draw();
}

widgets.set("order", setUp);
