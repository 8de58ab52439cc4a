// One key ticks a rubric item, and Enter saves the mark and opens the next answer.
const form = document.querySelector("[data-marking]");
const comment = form.elements.comment;
const sum = form.querySelector("[data-sum]");
let isLeaving = false;

function showSum() {
  if (!sum) return;
  const ticked = [...form.querySelectorAll("[data-points]:checked")];
  const points = ticked.reduce((total, box) => total + Number(box.dataset.points), 0);
  const held = Math.min(Math.max(points, 0), Number(sum.dataset.full));
  sum.value = held.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 2 });
}

function onKey(event) {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  if (target === comment) {
    if (key === "Escape") comment.blur();
    if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit(form.elements.add_comment);
    return;
  }
  const hasOwnUse = key === "Enter" ? target.closest("a, button, summary") : key.startsWith("Arrow") && target.matches("[type=radio], [tabindex]");
  const control = form.querySelector(`[data-key="${CSS.escape(key.length > 1 ? key : key.toLowerCase())}"]`);
  if (!control || hasOwnUse || ctrlKey || metaKey || altKey) return;
  event.preventDefault();
  // A key that is held down, or pressed while the page changes, must not mark an unread answer.
  if (repeat || isLeaving) return;
  if (control === comment) comment.focus();
  else control.click();
}

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.reuse) return;
  comment.value = target.dataset.reuse;
  comment.focus();
});
form.addEventListener("change", showSum);
form.addEventListener("submit", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));
addEventListener("keydown", onKey);
showSum();
