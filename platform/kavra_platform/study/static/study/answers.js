// A question's buttons, and what an outcome changes about the question.
import { keepScrollersReachable } from "../core/focusable_scroll.js";
import { isFragment, showOutcomes } from "./outcomes.js";
import { postInOrder } from "./server.js";

function showAttemptsLeft(form, attemptsLeft) {
  const attempts = form.querySelector("[data-attempts]");
  if (!attempts || !attemptsLeft) return;
  attempts.textContent = attemptsLeft;
  const submit = form.querySelector("[data-needs-attempt]");
  if (submit) submit.disabled = attemptsLeft === "0";
}

// Later exercises on this page now run with the learner's own functions.
function showAsOwn(slug) {
  for (const source of document.querySelectorAll(`.sources [data-source="${slug}"]`)) {
    for (const part of source.querySelectorAll(".tag, .give-up")) part.hidden = !("own" in part.dataset);
  }
}

function takeOutcome(question, outcome) {
  const { verdict, attemptsLeft } = outcome.dataset;
  showAttemptsLeft(question.querySelector("form"), attemptsLeft);
  // In a class the server decides, because a later attempt can remove "Solved".
  const counted = outcome.querySelector(".counted");
  if (counted) {
    question.classList.toggle("solved", counted.dataset.solved === "true");
    question.querySelector(".counted-container").replaceChildren(counted);
  } else if (verdict === "correct") question.classList.add("solved");
  if (verdict === "correct") showAsOwn(question.id);
}

export function setUpSubmit(question, draft) {
  const form = question.querySelector("form");
  question.addEventListener("outcome", ({ detail }) => takeOutcome(question, detail));
  const showReply = showOutcomes(question);

  const hintButton = form.querySelector("[data-hints]");
  hintButton?.addEventListener("click", async () => {
    const hints = question.querySelector(".hints");
    const number = hints.children.length + 1;
    const [version, variant] = [form.elements.version.value, form.elements.variant.value];
    const reply = await postInOrder(`${form.action}hint/`, { version, variant, number });
    if (!isFragment(reply, "hint")) return showReply(reply);
    // The second click of a double click asks for a hint that is already shown.
    if (number <= hints.children.length) return;
    hints.insertAdjacentHTML("beforeend", reply.html);
    keepScrollersReachable(hints);
    hints.lastElementChild.focus();
    hintButton.hidden = number >= Number(hintButton.dataset.hints);
  });

  question.addEventListener("click", async ({ target }) => {
    const { giveUp, copied, ask } = target.closest("button")?.dataset ?? {};
    if (copied) {
      const code = target.closest("details").querySelector("pre");
      // The clipboard exists only on https and localhost. Elsewhere the selection is copied by hand.
      getSelection().selectAllChildren(code);
      await navigator.clipboard?.writeText(code.textContent).then(() => (target.textContent = copied), () => {});
    } else if (ask) {
      // Staff get what is in the form now, so it is saved first.
      await draft.send();
      location.assign(ask);
    } else if (target.closest("[data-another]")) {
      await draft.send();
      const reply = await postInOrder(`${form.action}another/`, {});
      if (reply?.status !== 204) return showReply(reply);
      draft.dropUnsent();
      history.replaceState(null, "", `#${question.id}`);
      location.reload();
    } else if (giveUp) {
      const addresses = giveUp.trim().split(/\s+/);
      for (const address of addresses) {
        const reply = await postInOrder(`${address}give-up/`, {});
        if (reply?.status !== 204) return showReply(reply);
      }
      const isOwn = target.closest(".work > .give-up");
      history.scrollRestoration = "manual";
      history.replaceState(null, "", `#${question.id}${isOwn ? ":key" : ""}`);
      location.reload();
    }
  });
}
