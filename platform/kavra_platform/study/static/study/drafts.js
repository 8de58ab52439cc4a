// Saves each edit in the browser at once, and removes it there when the server has stored it.
// A version names the one it started from, so an edit in a stale tab becomes a conflict.
import { localDraftsOf } from "./local_drafts.js";
import { post } from "./server.js";

const DEBOUNCE_MS = 700;
const RETRY_MS = 15000;

// Each question's draft on this page, by the question's id.
export const drafts = new Map();

const fields = (form) => [...form.querySelectorAll(":is(textarea, input)[name]:not([name=version], [name=variant])")];
const isCheckable = (field) => ["radio", "checkbox"].includes(field.type);
const stampOf = (version) => (version ? `${version.writer}:${version.edit}` : "");
const newWriter = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 10);
// Equal answers give the same string, whatever the order of their fields.
export const contentOf = ({ typed }) => JSON.stringify(Object.entries(typed).sort());

function typedIn(form) {
  const typed = {};
  for (const field of fields(form)) {
    if (!isCheckable(field) || field.checked) (typed[field.name] ??= []).push(field.value);
    if (field.checked) typed[field.name].sort();
  }
  return typed;
}

function fill(form, typed) {
  const left = structuredClone(typed);
  for (const field of fields(form)) {
    const saved = left[field.name] ?? [];
    if (isCheckable(field)) field.checked = saved.includes(field.value);
    else if (saved.length) field.value = saved.shift();
  }
}

// Predicts the server's state once it has these copies. It mirrors `save` in study/drafts.py.
function withCopies({ current, conflicts }, copies) {
  for (const copy of copies) {
    conflicts = conflicts.filter((conflict) => conflict.writer !== copy.writer && !copy.settles.includes(stampOf(conflict)));
    if (current?.writer === copy.writer) current = copy.edit > current.edit ? copy : current;
    else if (!current || copy.base === stampOf(current) || contentOf(copy) === contentOf(current)) current = copy;
    else conflicts.push(copy);
  }
  return { current, conflicts };
}

export function autosaveDraft(question, { localOnly }) {
  const form = question.querySelector("form");
  const label = form.querySelector(".saved");
  const reviewing = form.querySelector("[name=mode][value=review]");
  const copies = localDraftsOf(reviewing ? "review" : "draft", new URL(form.action).pathname);
  const showStatus = (where) => (label.textContent = label.dataset[where] ?? "");
  const state = () => withCopies(onServer, copies.all());
  const changed = () => question.dispatchEvent(new Event("draft"));
  let onServer = question.dataset.draft ? JSON.parse(question.dataset.draft) : { current: null, conflicts: [] };
  let shown = state().current;
  let run = null;
  let timer;
  let sending = Promise.resolve();

  async function sendCopies() {
    for (const copy of copies.all()) {
      const { writer, edit, base, settles, typed } = copy;
      const sent = { writer, edit, base, settles: settles.join(" "), typed: JSON.stringify(typed) };
      const reply = await post(`${form.action}draft/`, sent);
      // This copy is too long, but a later one may be shorter.
      if (reply?.status === 400) continue;
      if (!reply || reply.status >= 500) return sendIn(RETRY_MS);
      if (reply.status === 204) onServer = { current: copy, conflicts: [] };
      else if (reply.status === 200 && reply.html.startsWith('{"current"')) onServer = JSON.parse(reply.html);
      else return;
      copies.drop(copy);
      if (stampOf(copy) === stampOf(shown)) showStatus("there");
    }
  }

  function send() {
    clearTimeout(timer);
    if (!localOnly) sending = sending.then(sendCopies).then(changed);
    return sending;
  }

  function sendIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(send, ms);
  }

  function saveEdit() {
    run ??= { writer: newWriter(), edit: 0, base: stampOf(shown), settles: [] };
    run.edit++;
    shown = { ...run, at: Date.now(), typed: typedIn(form) };
    showStatus(copies.put(shown) ? "here" : "nowhere");
    sendIn(DEBOUNCE_MS);
    changed();
  }

  // Starts a new run of edits, so that the replaced version goes into the history.
  function replace(typed, start = {}) {
    const before = typedIn(form);
    run = { writer: newWriter(), edit: 0, base: stampOf(shown), settles: [], ...start };
    fill(form, typed);
    question.dispatchEvent(new CustomEvent("restored", { detail: before }));
    saveEdit();
  }

  // Resolves the conflicts in favour of this version.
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
  if (shown && shown !== onServer.current) showStatus("here");
  if (copies.all().length) send();

  form.addEventListener("input", ({ target }) => target.name && saveEdit());
  question.addEventListener("outcome", ({ detail }) => {
    // The next review starts with an empty form.
    if (reviewing && detail.dataset.verdict !== "refused") dropUnsent();
    send();
  });
  addEventListener("online", send);
  const dropUnsent = () => copies.all().forEach(copies.drop);
  drafts.set(question.id, { shown: () => shown, unsent: copies.all, dropUnsent, send, replace, choose, conflict });
  return drafts.get(question.id);
}
