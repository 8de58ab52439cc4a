// How a lesson page talks to the site.

const PATIENCE_MS = 20000;
export const { account } = document.querySelector(".lesson").dataset;

// Gives null where there is no connection.
export async function ask(url, options = {}) {
  try {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    return { status: response.status, ok: response.ok, html: await response.text() };
  } catch {
    return null;
  }
}

export function tell(url, fields) {
  const body = new URLSearchParams(fields);
  body.set("account", account);
  // Read each time, since signing in from another tab changes it.
  body.set("csrfmiddlewaretoken", document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "");
  return ask(url, { method: "POST", body });
}

let last = Promise.resolve();

// A visitor's first request makes them a guest. Two at once would make two guests.
export function tellInTurn(url, fields) {
  return account ? tell(url, fields) : (last = last.then(() => tell(url, fields)));
}
