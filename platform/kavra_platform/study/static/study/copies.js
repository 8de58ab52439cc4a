// The browser's copies of a question's draft: one for each run of edits, so that tabs share none.
import { account } from "./server.js";

const MAX_COPIES = 10;

// Storage may be full or switched off, and the page works without it.
export function stored(key, value) {
  try {
    if (value === undefined) return localStorage.getItem(key);
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return value;
  } catch {
    return null;
  }
}

function keysFrom(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

function copyAt(key) {
  const found = JSON.parse(stored(key));
  if (!found || found.writer) return found;
  // Kavra 0.1 stored the fields alone.
  stored(key, null);
  return { writer: "0", edit: 1, base: "", settles: [], at: Date.now(), typed: found };
}

export function copiesOf(kind, path) {
  const prefixOf = (owner) => `${kind}:${owner}:${path}`;
  const prefix = prefixOf(account);
  // Storage may not take them, or another tab may send them and get the reply.
  const own = new Map();

  function all() {
    const found = new Map(keysFrom(prefix).map(copyAt).filter(Boolean).map((copy) => [copy.writer, copy]));
    // A writer's name starts with the time of its first edit.
    return [...new Map([...found, ...own]).values()].sort((a, b) => (a.writer < b.writer ? -1 : 1));
  }

  // Tells whether it will outlast the page.
  function put(copy) {
    own.set(copy.writer, copy);
    return Boolean(stored(prefix + copy.writer, JSON.stringify(copy)));
  }

  // Leaves it if its tab has gone on since.
  function drop({ writer, edit }) {
    if (own.get(writer)?.edit <= edit) own.delete(writer);
    if (copyAt(prefix + writer)?.edit <= edit) stored(prefix + writer, null);
  }

  // What was typed here before signing in becomes the account's.
  for (const key of keysFrom(prefix).concat(account ? keysFrom(prefixOf("")) : [])) {
    const copy = copyAt(key);
    if (!copy || key === prefix + copy.writer) continue;
    stored(key, null);
    put(copy);
  }
  all().slice(0, -MAX_COPIES).forEach(drop);
  return { all, put, drop };
}
