// Sends a question's form, and shows the server's fragment under it until there is a verdict.

const PATIENCE_MS = 20000;

const notice = (id) => document.getElementById(id).innerHTML;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Gives null where the reply is none of ours, such as a proxy's error page.
async function ask(url, options) {
  try {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    const html = await response.text();
    if (html.trimStart().startsWith('<div class="outcome"')) return { html, ok: response.ok };
    if ([403, 404].includes(response.status)) return { html: notice("expired"), ok: false };
  } catch {
    // The connection is lost; the caller says so or tries again.
  }
  return null;
}

export function sendAnswers(question, onSolved) {
  const form = question.querySelector("form");
  const place = question.querySelector(".outcome-place");
  let turn = 0;
  let showing = null;

  function show(html) {
    // Replacing it with the same text would make a screen reader say it again.
    if (html !== showing) place.innerHTML = showing = html;
    if (place.querySelector('[data-verdict="correct"]')) {
      question.classList.add("solved");
      onSolved();
    }
  }

  async function follow(mine) {
    let failures = 0;
    for (let waiting; (waiting = place.querySelector("[data-poll]")); ) {
      await pause(Number(waiting.dataset.after) + 500 * Math.min(failures, 4));
      if (mine !== turn) return;
      const reply = await ask(waiting.dataset.poll);
      if (mine !== turn) return;
      failures = reply?.ok ? 0 : failures + 1;
      // The answer is stored, so an outage is no reason to stop asking.
      if (reply?.ok) show(reply.html);
    }
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    const mine = ++turn;
    form.ariaBusy = "true";
    const body = new URLSearchParams(new FormData(form, event.submitter));
    const reply = await ask(form.action, { method: "POST", body });
    form.ariaBusy = null;
    showing = null;
    show(reply?.html ?? notice("unreachable"));
    follow(mine);
  });
  follow(turn);
}
