// Says something to a screen reader, also where it is the same as last time.

const announcer = document.getElementById("announcer:");
let timer;

export function announce(text) {
  announcer.textContent = "";
  clearTimeout(timer);
  timer = setTimeout(() => (announcer.textContent = text), 60);
}
