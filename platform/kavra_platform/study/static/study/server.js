// The requests that a lesson page makes to the server.

const TIMEOUT_MS = 20000;
export const { account } = document.querySelector(".lesson").dataset;

// Returns null if there is no connection.
export async function request(url, options = {}) {
  try {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { status: response.status, ok: response.ok, html: await response.text() };
  } catch {
    return null;
  }
}

export function post(url, fields) {
  const body = new URLSearchParams(fields);
  body.set("account", account);
  // Read each time, since signing in from another tab changes it.
  body.set("csrfmiddlewaretoken", document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "");
  return request(url, { method: "POST", body });
}

let last = Promise.resolve();

// A visitor's first request makes them a guest. Two at once would make two guests.
export function postInOrder(url, fields) {
  return account ? post(url, fields) : (last = last.then(() => post(url, fields)));
}
