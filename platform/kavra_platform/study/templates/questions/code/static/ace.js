// Loads the Ace editor, and puts one in front of a textarea, which stays the form's field.
import { completerFor } from "./completions.js";

const base = document.querySelector(".lesson").dataset.ace;
const LINE_PIXELS = 22;
let loading;

function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

async function loadAce() {
  await Promise.all([
    load("link", { rel: "stylesheet", href: `${base}/css/ace.css` }),
    load("script", { src: `${base}/ace.js` }),
  ]);
  ace.config.set("useStrictCSP", true);
  await Promise.all(["mode-python", "ext-language_tools"].map((name) => load("script", { src: `${base}/${name}.js` })));
}

// Only Tab takes a suggestion, so that Enter after a finished name starts a new line as usual.
function addCompletions(editor) {
  const completers = [completerFor(editor.container)];
  editor.setOptions({ enableBasicAutocompletion: completers, enableLiveAutocompletion: completers });
  const popup = ace.require("ace/autocomplete").Autocomplete.for(editor);
  popup.exactMatch = true;
  popup.keyboardHandler.bindKey("Return", () => (popup.detach(), false));
}

export async function editorFor(textarea, send) {
  await (loading ??= loadAce());
  const holder = document.createElement("div");
  holder.hidden = true;
  textarea.after(holder);
  const editor = ace.edit(holder, {
    mode: "ace/mode/python",
    minLines: 8,
    // The verdict under the editor stays in view.
    maxLines: Math.max(Math.floor((0.55 * innerHeight) / LINE_PIXELS), 14),
    wrap: true,
    tabSize: 4,
    useSoftTabs: true,
    useWorker: false,
    showPrintMargin: false,
    showFoldWidgets: false,
    highlightActiveLine: false,
    highlightGutterLine: false,
    enableMobileMenu: false,
    // Lets Escape and then Tab leave the editor.
    enableKeyboardAccessibility: true,
    textInputAriaLabel: textarea.ariaLabel,
  });
  editor.session.setValue(textarea.value);
  addCompletions(editor);
  editor.on("change", () => {
    if (holder.hidden) return;
    textarea.value = editor.getValue();
    textarea.dispatchEvent(new Event("input", { bubbles: true }));
  });
  for (const [grades, keys] of [[false, "Enter"], [true, "Shift-Enter"]]) {
    const bindKey = { win: `Ctrl-${keys}`, mac: `Command-${keys}|Ctrl-${keys}` };
    editor.commands.addCommand({ name: keys, bindKey, exec: () => send(grades) });
  }
  return editor;
}
