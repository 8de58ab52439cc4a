// Posts a form, shows the reply in a container, and polls until the outcome is complete.
import { announce } from "../core/announce.js";
import { keepScrollersReachable } from "../core/focusable_scroll.js";
import { request, postInOrder } from "./server.js";

const POINTER_POLLS = 4;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const isFragment = (reply, kind) => reply?.html.trimStart().startsWith(`<div class="${kind}"`);

// A reply that is not Kavra's fragment, such as a proxy's error page, is never shown.
function outcomeIn(reply) {
  if (isFragment(reply, "outcome")) return reply.html;
  const notice = [403, 404].includes(reply?.status) ? "expired:" : "unreachable:";
  return document.getElementById(notice).innerHTML;
}

// `owner` gets the events "outcome" and "pointer". Returns a function that shows any other reply.
export function showOutcomes(owner) {
  const form = owner.querySelector("form");
  const container = owner.querySelector(".outcome-container");
  const tell = (name, detail) => owner.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
  let latestPoll = 0;
  let showing = null;
  let replyWasLost = false;

  function show(html) {
    if (html === showing) return;
    container.innerHTML = showing = html;
    keepScrollersReachable(container);
    const outcome = container.firstElementChild;
    const spoken = [outcome.querySelector(".headline"), outcome.querySelector(".feedback")];
    announce(spoken.map((part) => part?.textContent.trim() ?? "").join(". "));
    tell("outcome", outcome);
  }

  // Only the pointer's own part is replaced, so that whatever the learner has unfolded stays open.
  async function pollPointer(thisPoll) {
    const pending = () => container.querySelector(".pointer[data-pending]");
    for (let polls = 0; pending() && polls < POINTER_POLLS; polls++) {
      await pause(100 * polls);
      const reply = thisPoll === latestPoll && (await request(pending().dataset.pending));
      if (thisPoll !== latestPoll || !isFragment(reply, "pointer")) break;
      pending().outerHTML = reply.html;
      const advice = container.querySelector(".pointer .feedback");
      if (advice) announce(`${container.querySelector(".headline").textContent.trim()}. ${advice.textContent}`);
      if (!pending()) tell("pointer", container);
    }
    if (thisPoll === latestPoll) pending()?.querySelector(".searching").remove();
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
    await pollPointer(thisPoll);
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

  poll(latestPoll);
  return showReply;
}
