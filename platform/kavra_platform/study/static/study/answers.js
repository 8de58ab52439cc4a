// Submits a question's form, shows the reply under it, and polls until there is a verdict.
import { announce } from "../core/announce.js";
import { keepScrollersReachable } from "../core/focusable_scroll.js";
import { request, postInOrder } from "./server.js";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isFragment = (reply, kind) => reply?.html.trimStart().startsWith(`<div class="${kind}"`);

// A reply that is not Kavra's fragment, such as a proxy's error page, is never shown.
function outcomeIn(reply) {
  if (isFragment(reply, "outcome")) return reply.html;
  const notice = [403, 404].includes(reply?.status) ? "expired:" : "unreachable:";
  return document.getElementById(notice).innerHTML;
}

export function setUpSubmit(question) {
  const form = question.querySelector("form");
  const container = question.querySelector(".outcome-container");
  let latestPoll = 0;
  let showing = null;
  let replyWasLost = false;

  function show(html) {
    if (html === showing) return;
    container.innerHTML = showing = html;
    keepScrollersReachable(container);
    const outcome = container.firstElementChild;
    const { verdict, attemptsLeft } = outcome.dataset;
    const attempts = form.querySelector("[data-attempts]");
    if (attempts && attemptsLeft) attempts.textContent = attemptsLeft;
    // In a class the server decides, because a later attempt can remove "Solved".
    const counted = outcome.querySelector(".counted");
    if (counted) {
      question.classList.toggle("solved", counted.dataset.solved === "true");
      question.querySelector(".counted-container").replaceChildren(counted);
    } else if (verdict === "correct") question.classList.add("solved");
    const spoken = [outcome.querySelector(".headline"), outcome.querySelector(".feedback")];
    announce(spoken.map((part) => part?.textContent.trim() ?? "").join(". "));
    question.dispatchEvent(new CustomEvent("outcome", { bubbles: true, detail: outcome }));
  }

  async function poll(thisPoll) {
    let failures = 0;
    for (let waiting; (waiting = container.querySelector("[data-poll]")); ) {
      await pause(Number(waiting.dataset.after) + 500 * Math.min(failures, 4));
      if (thisPoll !== latestPoll) return;
      const reply = await request(waiting.dataset.poll);
      if (thisPoll !== latestPoll) return;
      // The answer is stored, so polling continues through an outage.
      const isOutcome = isFragment(reply, "outcome") && (reply.ok || reply.status === 401);
      failures = isOutcome ? 0 : failures + 1;
      if (isOutcome) show(reply.html);
    }
  }

  function showReply(reply) {
    showing = null;
    show(outcomeIn(reply));
    container.querySelector(".headline").scrollIntoView({ block: "nearest" });
    poll(++latestPoll);
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    latestPoll++;
    form.ariaBusy = "true";
    const fields = new FormData(form, event.submitter);
    // The last submission may have arrived, in which case this one must not use another attempt.
    if (replyWasLost) fields.set("resent", "");
    const reply = await postInOrder(form.action, fields);
    replyWasLost = !isFragment(reply, "outcome") || reply.status >= 500;
    form.ariaBusy = null;
    showReply(reply);
  });

  const hintButton = form.querySelector("[data-hints]");
  hintButton?.addEventListener("click", async () => {
    const hints = question.querySelector(".hints");
    const number = hints.children.length + 1;
    const version = form.elements.version.value;
    const reply = await postInOrder(`${form.action}hint/`, { version, number });
    if (!isFragment(reply, "hint")) return showReply(reply);
    // The second click of a double click asks for a hint that is already shown.
    if (number <= hints.children.length) return;
    hints.insertAdjacentHTML("beforeend", reply.html);
    keepScrollersReachable(hints);
    hints.lastElementChild.focus();
    hintButton.hidden = number >= Number(hintButton.dataset.hints);
  });

  poll(latestPoll);
}
