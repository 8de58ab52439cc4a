// Keeps the live page current, without touching its forms.
const REFRESH_MS = 10000;

async function refresh() {
  const page = await fetch(location.href).then((reply) => reply.text(), () => "");
  const fresh = new DOMParser().parseFromString(page, "text/html").querySelectorAll("[data-live]");
  document.querySelector("[data-stale]").hidden = fresh.length > 0;
  document.querySelectorAll("[data-live]").forEach((part, at) => {
    if (fresh[at] && !part.contains(document.activeElement)) part.replaceChildren(...fresh[at].childNodes);
  });
  setTimeout(refresh, REFRESH_MS);
}

setTimeout(refresh, REFRESH_MS);
