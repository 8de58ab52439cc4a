import { setUpSubmit } from "./answers.js";
import { autosaveDraft } from "./drafts.js";
import "./array_picture.js";
import { setUpExamples } from "./examples.js";
import { setUpPlayground } from "./playground.js";
import { pollSamples } from "./samples.js";
import { setUpStages } from "./stages.js";
import { setUpDraftHistory } from "./draft_history.js";
import { widgets } from "./widgets.js";

const lesson = document.querySelector(".lesson");

for (const question of lesson.querySelectorAll(".question[data-type]")) {
  const localOnly = "localDrafts" in lesson.dataset;
  const draft = autosaveDraft(question, { localOnly });
  widgets.get(question.dataset.type)?.(question, draft);
  setUpDraftHistory(question, draft, { localOnly });
  setUpSubmit(question, draft);
}

lesson.querySelectorAll(".playground").forEach(setUpPlayground);
const example = document.getElementById("example:");
if (example) setUpExamples(example);

const bar = lesson.querySelector(".stages");
if (bar) setUpStages(bar);
pollSamples();

lesson.addEventListener("outcome", ({ detail }) => {
  if (detail.dataset.verdict === "correct") lesson.querySelector(".guest")?.removeAttribute("hidden");
});

for (const container of lesson.querySelectorAll("[data-figure]")) {
  const { figure, settings } = container.dataset;
  import(figure).then(({ default: mount }) => mount(container, JSON.parse(settings)));
}
