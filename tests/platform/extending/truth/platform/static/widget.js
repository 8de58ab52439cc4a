// The keys Y and N choose an answer.
import { widgets } from "../../study/widgets.js";

widgets.set("truth", (question) => {
  question.addEventListener("keydown", ({ key }) => {
    const value = { y: "yes", n: "no" }[key];
    if (value) question.querySelector(`[name=holds][value=${value}]`).click();
  });
});
