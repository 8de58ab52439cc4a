// Keeps what is typed in this tab, through a reload, a change of language or a sign-in.

const fields = (form) => [...form.querySelectorAll("textarea, select, input:not([type=hidden])")];
const isTicked = (field) => ["radio", "checkbox"].includes(field.type);

function save(form, key) {
  const values = {};
  for (const field of fields(form)) {
    if (!isTicked(field) || field.checked) (values[field.name] ??= []).push(field.value);
  }
  sessionStorage.setItem(key, JSON.stringify(values));
}

function restore(form, values) {
  for (const field of fields(form)) {
    const saved = values[field.name] ?? [];
    if (isTicked(field)) field.checked = saved.includes(field.value);
    else if (saved.length) field.value = saved.shift();
  }
}

export function keepDraft(form, learner) {
  const keyOf = (owner) => `draft:${owner}:${new URL(form.action).pathname}`;
  const key = keyOf(learner);
  try {
    const beforeSignIn = sessionStorage.getItem(keyOf(""));
    if (learner && beforeSignIn) {
      sessionStorage.removeItem(keyOf(""));
      sessionStorage.setItem(key, beforeSignIn);
    }
    const draft = sessionStorage.getItem(key);
    if (draft) restore(form, JSON.parse(draft));
    form.addEventListener("input", () => save(form, key));
  } catch {
    // Storage is switched off; the page works without it.
  }
}
