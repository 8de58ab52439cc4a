// A click with Shift sets every box from the one clicked before.
const boxes = [...document.querySelectorAll("[data-checklist] input")];
let last = 0;

boxes.forEach((box, at) =>
  box.addEventListener("click", ({ shiftKey }) => {
    const range = shiftKey ? boxes.slice(Math.min(at, last), Math.max(at, last) + 1) : [];
    for (const each of range) each.checked = box.checked;
    last = at;
  }),
);
