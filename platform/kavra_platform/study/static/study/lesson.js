import { sendAnswers } from "./answers.js";
import { keepDraft } from "./drafts.js";
import "./pictures.js";
import { awaitSamples } from "./samples.js";
import { walkStages } from "./stages.js";
import { showVersions } from "./versions.js";
import { widgets } from "./widgets.js";

const lesson = document.querySelector(".lesson");

for (const question of lesson.querySelectorAll(".question[data-type]")) {
  const onlyHere = "forgetful" in lesson.dataset;
  const draft = keepDraft(question, { onlyHere });
  widgets.get(question.dataset.type)?.(question, draft);
  showVersions(question, draft, { onlyHere });
  sendAnswers(question);
}

const bar = lesson.querySelector(".stages");
if (bar) walkStages(bar);
awaitSamples();

lesson.addEventListener("outcome", ({ detail }) => {
  if (detail.dataset.verdict === "correct") lesson.querySelector(".guest")?.removeAttribute("hidden");
});

for (const place of lesson.querySelectorAll("[data-figure]")) {
  const { figure, settings } = place.dataset;
  import(figure).then(({ default: mount }) => mount(place, JSON.parse(settings)));
}
