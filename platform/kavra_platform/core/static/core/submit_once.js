// A second click would be answered with "already registered", in place of the first one's welcome.

const form = document.querySelector("main form.card");
const button = form.querySelector("button");
form.addEventListener("submit", () => (button.disabled = true));
addEventListener("pageshow", () => (button.disabled = false));
