// What every page does.
import { keepScrollersReachable } from "../core/focusable_scroll.js";

const YEAR = 365 * 24 * 3600;
const root = document.documentElement;
const here = () => location.pathname + location.search + location.hash;

document.querySelector("[data-theme-switch]").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  // Back at the system's theme, the choice is forgotten, so that the site follows it again.
  const age = root.dataset.theme === system ? 0 : YEAR;
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=${age}; samesite=lax`;
});

// The server never sees the part of an address that names a lesson's step.
const language = document.querySelector("[data-keeps-place]");
language.addEventListener("submit", () => (language.elements.next.value = here()));

const menus = document.querySelectorAll(".menu");
addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-comes-back]");
  if (link) link.search = new URLSearchParams({ next: here() });
  for (const menu of menus) if (!menu.contains(target)) menu.open = false;
});
for (const menu of menus) {
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.firstElementChild.focus();
  });
}

// On a phone the tabs scroll sideways, and the current one may be out of sight.
const tab = document.querySelector(".tabs [aria-current]");
tab?.parentElement.scrollTo(tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2, 0);

keepScrollersReachable(document);
