// Drags `.piece` elements by mouse, pen or finger. Touch drags only by the grip, so the page still scrolls.

const DRAG_THRESHOLD_PX = 6;
const SCROLL_MARGIN_PX = 70;

// `targetAt(x, y, piece)` gives the element to highlight, or null; `drop` gets it on release.
export function dragPieces(root, targetAt, drop) {
  root.addEventListener("pointerdown", (down) => {
    const piece = down.target.closest(".piece");
    if (!piece || down.button || down.target.closest(".moves")) return;
    if (down.pointerType === "touch" && !down.target.closest(".grip")) return;
    const listening = new AbortController();
    const listen = (type, act) => addEventListener(type, act, { signal: listening.signal });
    let target = null;
    let moving = false;

    function aim(at) {
      target?.classList.remove("aimed");
      (target = at)?.classList.add("aimed");
    }

    function end(dropped) {
      const reached = target;
      listening.abort();
      aim(null);
      if (!moving) return;
      piece.classList.remove("dragged");
      piece.style.removeProperty("translate");
      // The click that follows a drag must not count as a tap.
      const swallow = (event) => event.stopPropagation();
      addEventListener("click", swallow, true);
      setTimeout(() => removeEventListener("click", swallow, true));
      if (dropped && reached) drop(piece, reached);
    }

    listen("pointermove", (event) => {
      const [x, y] = [event.pageX - down.pageX, event.pageY - down.pageY];
      if (!(moving ||= Math.hypot(x, y) > DRAG_THRESHOLD_PX)) return;
      piece.classList.add("dragged");
      piece.style.setProperty("translate", `${x}px ${y}px`);
      if (event.clientY < SCROLL_MARGIN_PX) scrollBy(0, -12);
      else if (event.clientY > innerHeight - SCROLL_MARGIN_PX) scrollBy(0, 12);
      aim(targetAt(event.clientX, event.clientY, piece));
    });
    listen("pointerup", () => end(true));
    listen("pointercancel", () => end(false));
    listen("keydown", ({ key }) => key === "Escape" && end(false));
  });
}

export function isOver(element, x, y, margin = 0) {
  const box = element.getBoundingClientRect();
  return x >= box.left - margin && x <= box.right + margin && y >= box.top - margin && y <= box.bottom + margin;
}
