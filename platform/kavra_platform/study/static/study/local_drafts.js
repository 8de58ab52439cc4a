// Stores drafts in localStorage. Each run of edits has its own key, so tabs never overwrite each other.
import { account } from "./server.js";

const MAX_COPIES = 10;

// Storage may be full or switched off, and the page works without it.
export function storage(key, value) {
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
  const found = JSON.parse(storage(key));
  if (!found || found.writer) return found;
  // Kavra 0.1 stored only the fields.
  storage(key, null);
  return { writer: "0", edit: 1, base: "", settles: [], at: Date.now(), typed: found };
}

export function localDraftsOf(kind, path) {
  const prefixOf = (owner) => `${kind}:${owner}:${path}`;
  const prefix = prefixOf(account);
  // This tab's copies are also kept in memory: storage may be full, or another tab may remove them.
  const own = new Map();

  function all() {
    const found = new Map(keysFrom(prefix).map(copyAt).filter(Boolean).map((copy) => [copy.writer, copy]));
    // A writer's name starts with the time of its first edit.
    return [...new Map([...found, ...own]).values()].sort((a, b) => (a.writer < b.writer ? -1 : 1));
  }

  // Returns whether the copy reached localStorage.
  function put(copy) {
    own.set(copy.writer, copy);
    return Boolean(storage(prefix + copy.writer, JSON.stringify(copy)));
  }

  // Removes a copy, unless its tab has edited it since.
  function drop({ writer, edit }) {
    if (own.get(writer)?.edit <= edit) own.delete(writer);
    if (copyAt(prefix + writer)?.edit <= edit) storage(prefix + writer, null);
  }

  // Drafts typed before signing in move to the account.
  for (const key of keysFrom(prefix).concat(account ? keysFrom(prefixOf("")) : [])) {
    const copy = copyAt(key);
    if (!copy || key === prefix + copy.writer) continue;
    storage(key, null);
    put(copy);
  }
  all().slice(0, -MAX_COPIES).forEach(drop);
  return { all, put, drop };
}
