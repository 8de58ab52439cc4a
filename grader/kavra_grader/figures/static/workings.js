import { el } from "./dom.js";

/** Shows results with their arithmetic. A line is a name, its result, and its calculation. */
export function workings(lines) {
  const rows = lines.map(([name, result, working]) =>
    el(
      "div",
      {},
      el("dt", {}, name),
      el("dd", { class: "fig-result" }, result),
      el("dd", { class: "fig-working" }, working),
    ),
  );
  return el("dl", { class: "fig-workings" }, rows);
}

export const recited = (lines) => lines.map(([name, result]) => `${name}: ${result}.`).join(" ");
