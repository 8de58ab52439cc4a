// If the launch is for picking links, the LMS wants them from this frame, and not from the tab.
const link = document.querySelector("[data-return]");
const MAX_POLLS = 1800;

async function poll(count) {
  const answer = await fetch(link.dataset.return, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 200) location.replace(link.dataset.return);
  else if (answer?.status !== 410 && count < MAX_POLLS) setTimeout(poll, 2000, count + 1);
}

link.addEventListener("click", () => {
  // An LMS answers each launch once.
  link.parentElement.hidden = true;
  document.querySelector("[data-opened]").hidden = false;
});
// A middle click or "Open in new tab" fires no click.
link.addEventListener("focus", start);
link.addEventListener("pointerdown", start);

function start() {
  if (!link.dataset.polling) setTimeout(poll, 2000, 0);
  link.dataset.polling = "yes";
}
