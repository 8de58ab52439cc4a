// Lets the reader change and run an example in the lesson's text.
import { editorFor } from "../questions/code/ace.js";
import { showOutcomes } from "./outcomes.js";

async function open(block, button, template) {
  const example = template.content.querySelector(".example").cloneNode(true);
  const [form, textarea] = ["form", "textarea"].map((tag) => example.querySelector(tag));
  textarea.value = block.dataset.example;
  textarea.rows = textarea.value.split("\n").length;
  // The original stays, since it shows the output that the text talks about.
  button.replaceWith(example);
  showOutcomes(example);
  form.requestSubmit();
  const editor = await editorFor(textarea, () => form.requestSubmit()).catch(() => null);
  if (!editor) return textarea.focus();
  editor.setOption("minLines", 3);
  [textarea.hidden, editor.container.hidden] = [true, false];
  editor.resize(true);
  editor.focus();
}

export function setUpExamples(template) {
  for (const block of document.querySelectorAll("pre[data-example]")) {
    const button = template.content.querySelector(".try").cloneNode(true);
    block.after(button);
    button.addEventListener("click", () => open(block, button, template));
  }
}
