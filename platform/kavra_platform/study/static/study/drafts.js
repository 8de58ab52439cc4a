// Keeps what is typed: at once in this browser, and there only until the site has it too.
// A version says which one it started from, so one from a stale tab is kept beside the draft.
import { copiesOf } from "./copies.js";
import { tell } from "./server.js";

const QUIET_MS = 700;
const RETRY_MS = 15000;

const fields = (form) => [...form.querySelectorAll(":is(textarea, input)[name]:not([name=version])")];
const isTicked = (field) => ["radio", "checkbox"].includes(field.type);
const stampOf = (version) => (version ? `${version.writer}:${version.edit}` : "");
const newWriter = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 10);
// The same for equal versions, however their pages were shuffled.
export const contentOf = ({ typed }) => JSON.stringify(Object.entries(typed).sort());

function typedIn(form) {
  const typed = {};
  for (const field of fields(form)) {
    if (!isTicked(field) || field.checked) (typed[field.name] ??= []).push(field.value);
    if (field.checked) typed[field.name].sort();
  }
  return typed;
}

function fill(form, typed) {
  const left = structuredClone(typed);
  for (const field of fields(form)) {
    const saved = left[field.name] ?? [];
    if (isTicked(field)) field.checked = saved.includes(field.value);
    else if (saved.length) field.value = saved.shift();
  }
}

// What the site's versions will be once it has these copies, by the rule of study/drafts.py.
function withCopies({ current, conflicts }, copies) {
  for (const copy of copies) {
    conflicts = conflicts.filter((conflict) => conflict.writer !== copy.writer && !copy.settles.includes(stampOf(conflict)));
    if (current?.writer === copy.writer) current = copy.edit > current.edit ? copy : current;
    else if (!current || copy.base === stampOf(current) || contentOf(copy) === contentOf(current)) current = copy;
    else conflicts.push(copy);
  }
  return { current, conflicts };
}

export function keepDraft(question, { onlyHere }) {
  const form = question.querySelector("form");
  const label = form.querySelector(".saved");
  const reviewing = form.querySelector("[name=mode][value=review]");
  const copies = copiesOf(reviewing ? "review" : "draft", new URL(form.action).pathname);
  const say = (where) => (label.textContent = label.dataset[where] ?? "");
  const state = () => withCopies(site, copies.all());
  const changed = () => question.dispatchEvent(new Event("draft"));
  let site = question.dataset.draft ? JSON.parse(question.dataset.draft) : { current: null, conflicts: [] };
  let shown = state().current;
  let run = null;
  let timer;
  let sending = Promise.resolve();

  async function sendCopies() {
    for (const copy of copies.all()) {
      const { writer, edit, base, settles, typed } = copy;
      const sent = { writer, edit, base, settles: settles.join(" "), typed: JSON.stringify(typed) };
      const reply = await tell(`${form.action}draft/`, sent);
      // It is too long. A later one may have been cut.
      if (reply?.status === 400) continue;
      if (!reply || reply.status >= 500) return sendIn(RETRY_MS);
      if (reply.status === 204) site = { current: copy, conflicts: [] };
      else if (reply.status === 200 && reply.html.startsWith('{"current"')) site = JSON.parse(reply.html);
      else return;
      copies.drop(copy);
      if (stampOf(copy) === stampOf(shown)) say("there");
    }
  }

  function send() {
    clearTimeout(timer);
    if (!onlyHere) sending = sending.then(sendCopies).then(changed);
    return sending;
  }

  function sendIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(send, ms);
  }

  function keep() {
    run ??= { writer: newWriter(), edit: 0, base: stampOf(shown), settles: [] };
    run.edit++;
    shown = { ...run, at: Date.now(), typed: typedIn(form) };
    say(copies.put(shown) ? "here" : "nowhere");
    sendIn(QUIET_MS);
    changed();
  }

  // As a new run of edits, so that what it replaces goes into the history.
  function replace(typed, start = {}) {
    const before = typedIn(form);
    run = { writer: newWriter(), edit: 0, base: stampOf(shown), settles: [], ...start };
    fill(form, typed);
    question.dispatchEvent(new CustomEvent("restored", { detail: before }));
    keep();
  }

  // The learner has seen the other versions, and wants this one.
  function choose(typed = typedIn(form)) {
    const { current, conflicts } = state();
    replace(typed, { base: stampOf(current), settles: conflicts.map(stampOf) });
  }

  // The latest version that conflicts with what this page shows.
  function conflict() {
    const { current, conflicts } = state();
    const others = conflicts.length && shown ? [current, ...[...conflicts].reverse()] : [];
    return others.find((other) => contentOf(other) !== contentOf(shown));
  }

  if (shown) fill(form, shown.typed);
  if (shown && shown !== site.current) say("here");
  if (copies.all().length) send();

  form.addEventListener("input", ({ target }) => target.name && keep());
  question.addEventListener("outcome", ({ detail }) => {
    // The next review starts from nothing.
    if (reviewing && detail.dataset.verdict !== "refused") copies.all().forEach(copies.drop);
    send();
  });
  addEventListener("online", send);
  return { shown: () => shown, unsent: copies.all, send, replace, choose, conflict };
}
