// The page of a running exam: its countdown, its contact with the server, and handing in.
// The server keeps the time. This clock is only a display, and each reply sets it again.
import { announce } from "../core/announce.js";
import { drafts } from "../study/drafts.js";
import { post } from "../study/server.js";

const CONTACT_MS = 15000;
const RETRY_MS = 3000;
const SPOKEN_AT_MINUTES = [60, 30, 15, 5, 1];
// In the last seconds no edit waits for a pause in the typing.
const HURRY_SECONDS = 3;

const bar = document.querySelector(".exam-bar");
const timer = bar.querySelector("[role=timer]");
const handIn = document.getElementById("hand-in:");
const show = (name, isShown) => (bar.querySelector(`[data-${name}]`).hidden = !isShown);
const sendDrafts = () => Promise.all([...drafts.values()].map((draft) => draft.send()));
const hasUnsent = () => [...drafts.values()].some((draft) => draft.unsent().length);
// The wall clock, since the other one stops while a laptop sleeps.
let endsAt = Date.now() + 1000 * Number(bar.dataset.seconds);
const secondsLeft = () => Math.max(Math.ceil((endsAt - Date.now()) / 1000), 0);
let shownSeconds = secondsLeft();
let nextContact;

async function contact() {
  clearTimeout(nextContact);
  await sendDrafts();
  const reply = await post(bar.dataset.clock, {});
  const isClock = reply?.status === 200 && reply.html.startsWith('{"seconds"');
  show("signed-out", reply?.status === 401);
  show("offline", !isClock && reply?.status !== 401);
  if (isClock) {
    const { seconds } = JSON.parse(reply.html);
    if (seconds > secondsLeft() + 30) announce(`${bar.dataset.added} ${bar.dataset.left}: ${Math.round(seconds / 60)}`);
    endsAt = Date.now() + 1000 * seconds;
    // Unsent edits stay on the page, since staff may reopen the sitting.
    if (!seconds && !hasUnsent()) return location.replace(location.pathname);
  }
  show("over", !secondsLeft() && hasUnsent());
  clearTimeout(nextContact);
  nextContact = setTimeout(contact, isClock && secondsLeft() ? CONTACT_MS : RETRY_MS);
}

function tick() {
  const [before, left] = [shownSeconds, (shownSeconds = secondsLeft())];
  const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  timer.textContent = parts.slice(left < 3600 ? 1 : 0).map((part, at) => `${part}`.padStart(at ? 2 : 1, "0")).join(":");
  timer.classList.toggle("urgent", left <= 300);
  const passed = SPOKEN_AT_MINUTES.findLast((minutes) => left <= 60 * minutes && before > 60 * minutes);
  if (passed) announce(`${bar.dataset.left}: ${Math.ceil(left / 60)}`);
  if (before && !left) contact();
  else if (left && left <= HURRY_SECONDS) sendDrafts();
}

function markAnswered() {
  const unanswered = [];
  for (const link of bar.querySelectorAll("nav a")) {
    const question = document.getElementById(link.hash.slice(1));
    const starter = question.querySelector("[data-starter]")?.dataset.starter;
    const typed = Object.values(drafts.get(question.id)?.shown()?.typed ?? {}).flat();
    const isAnswered = typed.some((text) => text.trim() && text !== starter);
    link.classList.toggle("answered", isAnswered);
    link.lastElementChild.hidden = !isAnswered;
    if (!isAnswered) unanswered.push(link.firstChild.textContent);
  }
  handIn.querySelector("[data-unanswered]").textContent = unanswered.join(", ") || "–";
}

handIn.addEventListener("submit", async (event) => {
  event.preventDefault();
  await sendDrafts();
  handIn.querySelector("[role=alert]").hidden = !hasUnsent();
  if (!hasUnsent()) handIn.submit();
});

// This page may be the reply to Start, which a reload must not post again.
history.replaceState(null, "", location.href);
addEventListener("draft", markAnswered, true);
addEventListener("online", contact);
document.addEventListener("visibilitychange", contact);
setInterval(tick, 250);
tick();
markAnswered();
// The first call comes at a random moment, so that a class that started together spreads out.
nextContact = setTimeout(contact, CONTACT_MS * (0.5 + Math.random() / 2));
