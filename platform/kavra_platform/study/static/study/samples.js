// Fills in a Read page's expected outputs, if the solutions had not been run when it was made.
import { keepScrollersReachable } from "../core/focusable_scroll.js";
import { request } from "./server.js";

// Polling slows down and stops, because each poll fetches a whole page and samples have low priority.
const DELAYS_S = [1, 2, 4, 8, 15, 30, 60, 120];
const WAITING = ".question:has([data-pending])";

export async function pollSamples() {
  for (const seconds of DELAYS_S) {
    if (!document.querySelector(WAITING)) return;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    const reply = await request(location.pathname);
    const page = new DOMParser().parseFromString(reply?.html ?? "", "text/html");
    for (const question of document.querySelectorAll(WAITING)) {
      const key = page.getElementById(question.id)?.querySelector(".key:not(:has([data-pending]))");
      if (!key) continue;
      question.querySelector(".key").replaceWith(key);
      keepScrollersReachable(key);
    }
  }
}
