// Puts an Ace editor in front of each textarea. The textarea stays the form's field.

function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

function addEditor(textarea) {
  const holder = document.createElement("div");
  textarea.after(holder);
  const editor = ace.edit(holder, {
    mode: "ace/mode/python",
    minLines: 8,
    maxLines: 40,
    tabSize: 4,
    useSoftTabs: true,
    useWorker: false,
    showPrintMargin: false,
    showFoldWidgets: false,
    highlightActiveLine: false,
    highlightGutterLine: false,
    // Lets Escape and then Tab leave the editor.
    enableKeyboardAccessibility: true,
    textInputAriaLabel: textarea.ariaLabel,
  });
  editor.session.setValue(textarea.value);
  editor.on("change", () => {
    textarea.value = editor.getValue();
    textarea.dispatchEvent(new Event("input", { bubbles: true }));
  });
  for (const [mode, keys] of [["run", "Enter"], ["submit", "Shift-Enter"]]) {
    editor.commands.addCommand({
      name: mode,
      bindKey: { win: `Ctrl-${keys}`, mac: `Command-${keys}|Ctrl-${keys}` },
      exec: () => textarea.form.querySelector(`button[value=${mode}]`)?.click(),
    });
  }
  const hadFocus = document.activeElement === textarea;
  textarea.hidden = true;
  if (hadFocus) editor.focus();
}

export async function addEditors(textareas, base) {
  if (!textareas.length) return;
  await Promise.all([
    load("link", { rel: "stylesheet", href: `${base}/css/ace.css` }),
    load("script", { src: `${base}/ace.js` }),
  ]);
  ace.config.set("useStrictCSP", true);
  await load("script", { src: `${base}/mode-python.js` });
  textareas.forEach(addEditor);
}
