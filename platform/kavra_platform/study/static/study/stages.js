// Shows one step of a lesson at a time. The URL's hash names it, so Back and reloads work.
import { post } from "./server.js";

export function setUpStages(bar) {
  const stages = [...document.querySelectorAll(".stage")];
  const links = [...bar.querySelectorAll("a")];
  const first = stages[Number(bar.dataset.stage) - 1] ?? stages[0];
  const unsolved = (part) => part.querySelector(".question[data-counts]:not(.solved)");

  function count() {
    const counter = bar.querySelector("[data-solved-count]");
    if (counter) counter.textContent = document.querySelectorAll(".question[data-counts].solved").length;
    stages.forEach((stage, at) => {
      const done = Boolean(stage.querySelector(".question")) && !unsolved(stage);
      links[at].classList.toggle("done", done);
      links[at].querySelector("[data-if-done]").hidden = !done;
      stage.querySelector("[data-continue]")?.classList.toggle("primary", !unsolved(stage));
    });
    document.querySelector(".finished")?.toggleAttribute("hidden", Boolean(unsolved(document)));
  }

  function show(event) {
    const named = document.getElementById(location.hash.slice(1).replace("%3A", ":"));
    const stage = named?.closest(".stage") ?? (event && location.hash ? null : first);
    if (!stage) return;
    stages.forEach((each, at) => {
      each.hidden = each !== stage;
      links[at].ariaCurrent = each === stage ? "step" : null;
    });
    if (event) stage.focus({ preventScroll: true });
    if (named && named !== stage) named.scrollIntoView();
    else scrollTo(0, 0);
    if (bar.dataset.visit) post(bar.dataset.visit, { stage: stages.indexOf(stage) + 1 });
  }

  addEventListener("hashchange", show);
  addEventListener("outcome", count);
  show();
  count();
}
