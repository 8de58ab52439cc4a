// What the editor offers as the learner types: numpy's names, and the functions of their library.
import { request } from "../../study/server.js";

const { completions: address } = document.querySelector(".lesson").dataset;
let loading;

async function numpyNames() {
  const reply = await (loading ??= request(address));
  return reply?.ok ? (reply.names ??= JSON.parse(reply.html)) : {};
}

const entry = (name, signature) => ({ value: name, docText: signature || undefined, score: 100 - name.length });

export function completerFor(holder) {
  const library = [...(holder.closest(".question")?.querySelectorAll(".library [data-signature]") ?? [])];
  const signatures = library.map((each) => each.textContent.trim());

  // Only a value that may be an array gets an array's methods.
  function isNoArray(name, program) {
    const plain = new RegExp(`^\\s*(import ${name}\\b|${name}\\s*=\\s*([[{"']|(dict|list|set|str)\\())`, "m");
    return name === "self" || plain.test(program);
  }

  async function entries(before, program) {
    // Nothing is offered in a comment or a string, or after a number's decimal point.
    if (/#|^[^"']*(["'][^"']*["'][^"']*)*["'][^"']*$|\b\d+\.$/.test(before)) return [];
    if (!before.endsWith(".")) return signatures.map((each) => ({ ...entry(each.split("(")[0], each), caption: each }));
    const names = await numpyNames();
    const owner = before.match(/\b(?:np|numpy)(\.\w+)?\.$/);
    if (!owner && isNoArray(before.match(/(\w*)\.$/)[1] || "0", program)) return [];
    return Object.entries(names[owner ? `np${owner[1] ?? ""}` : ""] ?? {}).map((pair) => entry(...pair));
  }

  return {
    triggerCharacters: ["."],
    async getCompletions(editor, session, { row, column }, prefix, done) {
      done(null, await entries(session.getLine(row).slice(0, column - prefix.length), session.getValue()));
    },
  };
}
