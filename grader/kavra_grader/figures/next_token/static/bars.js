import { el, put } from "../shared/dom.js";
import { fixed, short } from "../shared/numbers.js";

function row() {
  const [name, logit, number] = [el("th", { scope: "row" }), el("td"), el("span")];
  const lengths = ["before", "after"].map((when) => el("i", { class: `bar-${when}` }));
  const bar = el("div", { class: "bar" }, lengths);
  const node = el("tr", {}, name, logit, el("td", {}, el("div", { class: "share" }, bar, number)));
  return { node, name, logit, bar, number };
}

/** The rows stay from one drawing to the next, so that their bars can glide. */
export function bars(most, words) {
  const rows = Array.from({ length: most }, row);
  const heads = [words.token, words.logit, words.probability];
  const node = el(
    "table",
    {},
    el("thead", {}, el("tr", {}, heads.map((head) => el("th", { scope: "col" }, head)))),
    el("tbody", {}, rows.map((each) => each.node)),
  );

  /** Redraws the bars, and returns a sentence that describes them. */
  function show({ tokens, logits }, { before, after, kept }) {
    const results = tokens.map((_, at) => (kept.includes(at) ? fixed(after[at]) : words.cut));
    rows.forEach(({ node, name, logit, bar, number }, at) => {
      node.hidden = at >= tokens.length;
      if (node.hidden) return;
      node.classList.toggle("cut", !kept.includes(at));
      put(name, tokens[at]);
      put(logit, short(logits[at]));
      put(number, results[at]);
      bar.style.setProperty("--before", before[at]);
      bar.style.setProperty("--after", after[at]);
    });
    return tokens.map((token, at) => `${token}: ${results[at]}.`).join(" ");
  }
  return { node, show };
}
