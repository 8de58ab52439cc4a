// Shows a draft's other versions: one that conflicts with it, and those that can be restored.
import { announce } from "../core/announce.js";
import { contentOf } from "./drafts.js";
import { request } from "./server.js";

const TIME = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

// The fields of options, pairs and lines hold only tokens, so their texts are looked up in the form.
function answerAsText(form, typed) {
  const texts = new Map();
  for (const item of form.querySelectorAll(".tray .piece, .option input")) {
    texts.set(item.value, item.closest(".piece, .option").lastElementChild.textContent.trimEnd());
  }
  for (const input of form.querySelectorAll(".pair input")) {
    texts.set(input.name, `${input.previousElementSibling.textContent} → `);
  }
  const columns = form.querySelector(".matrix tr")?.cells.length;
  const lines = Object.entries(typed).flatMap(([name, values]) => {
    if (!texts.size) return values.map((value) => value || "_");
    return values.filter(Boolean).map((value) => (texts.get(name) ?? "") + (texts.get(value) ?? "?"));
  });
  return lines.map((line, at) => line + (columns && (at + 1) % columns ? "\t" : "\n")).join("").trimEnd();
}

export function setUpDraftHistory(question, draft, { localOnly }) {
  const find = (selector) => question.querySelector(selector);
  const [form, opener, container] = ["form", "[data-history]", ".history-container"].map(find);
  const copyOf = (template) => find(template).content.cloneNode(true);
  let notice;

  function choose(typed) {
    draft.choose(typed);
    toggle(false);
    // The button that had the focus is gone.
    opener.focus({ preventScroll: true });
  }

  function showConflict() {
    if (draft.shown()) opener.parentElement.hidden = false;
    const other = draft.conflict();
    if (!other) return (notice = notice?.remove());
    if (!notice) {
      notice = copyOf("[data-conflict]").firstElementChild;
      find(".drafts").prepend(notice);
      if (question.offsetParent) announce(notice.firstElementChild.textContent);
    }
    notice.querySelector("pre").textContent = answerAsText(form, other.typed);
    notice.querySelector("[data-keep]").onclick = () => choose();
    notice.querySelector("[data-other]").onclick = () => choose(other.typed);
  }

  function listOf(versions) {
    const list = copyOf("[data-versions]");
    const [model, none] = list.querySelectorAll("li");
    const seen = new Set(draft.shown() ? [contentOf(draft.shown())] : []);
    for (const version of versions.sort((a, b) => b.at - a.at)) {
      if (seen.has(contentOf(version))) continue;
      seen.add(contentOf(version));
      const row = model.cloneNode(true);
      row.querySelector("summary").textContent = TIME.format(version.at);
      row.querySelector("pre").textContent = answerAsText(form, version.typed);
      row.querySelector("button").onclick = () => choose(version.typed);
      model.before(row);
    }
    if (model.previousElementSibling) none.remove();
    model.remove();
    return list;
  }

  async function toggle(open) {
    container.hidden = !open;
    opener.ariaExpanded = open;
    container.replaceChildren();
    if (!open) return;
    if (!localOnly) {
      await draft.send();
      const reply = await request(`${form.action}history/`);
      const isOurs = reply?.html.trimStart().startsWith("<span data-drafts=");
      container.innerHTML = isOurs ? reply.html : document.getElementById("unreachable:").innerHTML;
    }
    const there = JSON.parse(container.querySelector("[data-drafts]")?.dataset.drafts ?? "[]");
    container.prepend(listOf([...there, ...draft.unsent()]));
  }

  opener.addEventListener("click", () => toggle(container.hidden));
  question.addEventListener("draft", showConflict);
  showConflict();
}
