// Reloads the page once the server's state is no longer the one that the page was made from.

const { watch, state } = document.querySelector("[data-watch]").dataset;

async function look() {
  const response = await fetch(watch).catch(() => null);
  if (response?.ok && !response.redirected && (await response.text()) !== state) location.reload();
  else setTimeout(look, 400);
}

look();
