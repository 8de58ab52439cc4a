// Sends a question's form, and shows the server's fragment under it until there is a verdict.
import { announce } from "../core/announce.js";
import { keepScrollersReachable } from "../core/focusable_scroll.js";
import { ask, tellInTurn } from "./server.js";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const starts = (reply, kind) => reply?.html.trimStart().startsWith(`<div class="${kind}"`);

// What is none of ours, such as a proxy's error page, is never shown.
function outcomeIn(reply) {
  if (starts(reply, "outcome")) return reply.html;
  const notice = [403, 404].includes(reply?.status) ? "expired:" : "unreachable:";
  return document.getElementById(notice).innerHTML;
}

export function sendAnswers(question) {
  const form = question.querySelector("form");
  const place = question.querySelector(".outcome-place");
  let turn = 0;
  let showing = null;
  let unheard = false;

  function show(html) {
    if (html === showing) return;
    place.innerHTML = showing = html;
    keepScrollersReachable(place);
    const outcome = place.firstElementChild;
    const { verdict, attemptsLeft } = outcome.dataset;
    const attempts = form.querySelector("[data-attempts]");
    if (attempts && attemptsLeft) attempts.textContent = attemptsLeft;
    // In a class the site says so, since a last attempt can take "Solved" away again.
    const counted = outcome.querySelector(".counted");
    if (counted) {
      question.classList.toggle("solved", counted.dataset.solved === "true");
      question.querySelector(".counted-place").replaceChildren(counted);
    } else if (verdict === "correct") question.classList.add("solved");
    const said = [outcome.querySelector(".headline"), outcome.querySelector(".feedback")];
    announce(said.map((part) => part?.textContent ?? "").join(". "));
    question.dispatchEvent(new CustomEvent("outcome", { bubbles: true, detail: outcome }));
  }

  async function follow(mine) {
    let failures = 0;
    for (let waiting; (waiting = place.querySelector("[data-poll]")); ) {
      await pause(Number(waiting.dataset.after) + 500 * Math.min(failures, 4));
      if (mine !== turn) return;
      const reply = await ask(waiting.dataset.poll);
      if (mine !== turn) return;
      // The answer is stored, so an outage is no reason to stop asking.
      const heard = starts(reply, "outcome") && (reply.ok || reply.status === 401);
      failures = heard ? 0 : failures + 1;
      if (heard) show(reply.html);
    }
  }

  function showReply(reply) {
    showing = null;
    show(outcomeIn(reply));
    place.querySelector(".headline").scrollIntoView({ block: "nearest" });
    follow(++turn);
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    turn++;
    form.ariaBusy = "true";
    const fields = new FormData(form, event.submitter);
    // It may have arrived all the same, and then it must not use a second attempt.
    if (unheard) fields.set("resent", "");
    const reply = await tellInTurn(form.action, fields);
    unheard = !starts(reply, "outcome") || reply.status >= 500;
    form.ariaBusy = null;
    showReply(reply);
  });

  const more = form.querySelector("[data-hints]");
  more?.addEventListener("click", async () => {
    const hints = question.querySelector(".hints");
    const number = hints.children.length + 1;
    const version = form.elements.version.value;
    const reply = await tellInTurn(`${form.action}hint/`, { version, number });
    if (!starts(reply, "hint")) return showReply(reply);
    // The second half of a double click.
    if (number <= hints.children.length) return;
    hints.insertAdjacentHTML("beforeend", reply.html);
    keepScrollersReachable(hints);
    hints.lastElementChild.focus();
    more.hidden = number >= Number(more.dataset.hints);
  });

  follow(turn);
}
