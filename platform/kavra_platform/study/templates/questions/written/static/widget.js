// Shows a written answer as staff will see it. The server renders it, so the two cannot differ.
import { post } from "../../study/server.js";
import { widgets } from "../../study/widgets.js";

const DEBOUNCE_MS = 400;

widgets.set("written", (question) => {
  const box = question.querySelector(".written");
  const [text, preview] = [box.querySelector("textarea"), box.querySelector(".preview")];
  let timer;

  async function refresh() {
    const sent = text.value;
    const reply = sent.trim() ? await post(box.dataset.preview, { text: sent }) : null;
    if (sent !== text.value) return;
    preview.hidden = !reply?.html.startsWith('<div class="prose"');
    if (!preview.hidden) preview.lastElementChild.outerHTML = reply.html;
  }

  function refreshSoon() {
    clearTimeout(timer);
    timer = setTimeout(refresh, DEBOUNCE_MS);
  }

  text.addEventListener("input", refreshSoon);
  question.addEventListener("restored", refreshSoon);
  refresh();
});
