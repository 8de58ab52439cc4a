// A program's editor and its tools. All of them work on the plain textarea too.
import { editorFor } from "./ace.js";
import { storage } from "../../study/local_drafts.js";
import { widgets } from "../../study/widgets.js";

const PLAIN = "plain-editor";

function setUp(question, draft) {
  const find = (selector) => question.querySelector(selector);
  const [textarea, plain] = ["textarea", "[data-plain]"].map(find);
  const send = (grades) => find(grades ? "button.primary[name=mode]" : "[value=run]").click();
  let editor;
  let loading;
  let unmark = () => {};
  let replaced;
  let isEdited = false;

  async function showEditor() {
    plain.checked = storage(PLAIN) === "yes" || plain.checked;
    // If Ace fails to load, the textarea is used instead.
    if (!plain.checked) editor = await (loading ??= editorFor(textarea, send).catch(() => null));
    if (!editor) return;
    const hadFocus = document.activeElement === textarea;
    if (editor.getValue() !== textarea.value) editor.setValue(textarea.value, -1);
    editor.container.hidden = plain.checked;
    textarea.hidden = !plain.checked;
    editor.resize(true);
    if (hadFocus && textarea.hidden) editor.focus();
  }

  const write = (program) => draft.replace({ program: [program] });

  function showRestored({ detail: before }) {
    if (before.program[0] === textarea.value) return;
    [replaced] = before.program;
    if (textarea.hidden) editor.setValue(textarea.value, -1);
    unmark();
    find("[data-undo]").hidden = false;
  }

  function mark(line) {
    unmark();
    if (!editor || !line) return;
    const { session } = editor;
    const marker = session.addMarker(new ace.Range(line - 1, 0, line - 1, 1), "faulty", "fullLine");
    session.addGutterDecoration(line - 1, "faulty");
    unmark = () => {
      session.removeMarker(marker);
      session.removeGutterDecoration(line - 1, "faulty");
    };
  }

  // After an edit, the line may no longer be the one that was meant.
  const markFaulty = () => isEdited || mark(Number(find("[data-line]")?.dataset.line));

  function goTo(line) {
    if (textarea.hidden) {
      mark(line);
      editor.gotoLine(line, Infinity);
      editor.focus();
      return editor.container.scrollIntoView({ block: "nearest" });
    }
    const lines = textarea.value.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    textarea.focus();
    textarea.setSelectionRange(end - lines.at(-1).length, end);
  }

  question.addEventListener("click", ({ target }) => {
    const asked = target.closest("button")?.dataset ?? {};
    if ("reset" in asked) write(textarea.dataset.starter);
    else if ("restore" in asked) write(asked.restore);
    else if ("undo" in asked) write(replaced);
    else if ("line" in asked) goTo(Number(asked.line));
  });
  question.addEventListener("submit", () => (isEdited = false));
  question.addEventListener("outcome", markFaulty);
  question.addEventListener("pointer", markFaulty);
  question.addEventListener("restored", showRestored);
  textarea.addEventListener("input", () => {
    isEdited = true;
    unmark();
  });
  textarea.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    send(event.shiftKey);
  });
  plain.addEventListener("change", () => {
    storage(PLAIN, plain.checked ? "yes" : null);
    showEditor();
  });
  // Ace is larger than the rest of the page, so it loads only when the question is near the screen.
  new IntersectionObserver((seen) => seen.at(-1).isIntersecting && showEditor(), {
    rootMargin: "200% 0px",
  }).observe(question);
}

widgets.set("code", setUp);
