// Fills in a Read page's expected outputs, if the solutions had not been run when it was made.
import { keepScrollersReachable } from "../core/focusable_scroll.js";
import { ask } from "./server.js";

// Ever more rarely, and not for ever: each look costs a whole page, and a busy site comes to them last.
const PAUSES_S = [1, 2, 4, 8, 15, 30, 60, 120];
const WAITING = ".question:has([data-pending])";

export async function awaitSamples() {
  for (const seconds of PAUSES_S) {
    if (!document.querySelector(WAITING)) return;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    const reply = await ask(location.pathname);
    const page = new DOMParser().parseFromString(reply?.html ?? "", "text/html");
    for (const question of document.querySelectorAll(WAITING)) {
      const key = page.getElementById(question.id)?.querySelector(".key:not(:has([data-pending]))");
      if (!key) continue;
      question.querySelector(".key").replaceWith(key);
      keepScrollersReachable(key);
    }
  }
}
