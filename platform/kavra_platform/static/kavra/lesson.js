import { sendAnswers } from "./answers.js";
import { keepDraft } from "./drafts.js";
import { addEditors } from "./editor.js";

const lesson = document.querySelector(".lesson");

function countSolved() {
  if (!lesson.querySelector(".tally")) return;
  const solved = lesson.querySelectorAll(".question.solved:not(.voided)").length;
  lesson.querySelector("[data-solved-count]").textContent = solved;
  lesson.querySelector(".tally progress").value = solved;
}

for (const question of lesson.querySelectorAll(".question")) {
  keepDraft(question.querySelector("form"), lesson.dataset.learner);
  sendAnswers(question, countSolved);
}
// If the editor cannot be loaded, the textareas do the job.
addEditors([...lesson.querySelectorAll("textarea[name=program]")], lesson.dataset.ace).catch(
  (error) => console.warn("The editor did not load", error),
);
