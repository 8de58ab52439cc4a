/** The text's pieces after `count` merges. `isNew` marks those that the last merge made. */
export function piecesOf(text, merges, count) {
  let pieces = Array.from(text, (character) => ({ text: character, isNew: false }));
  for (const { left, right } of merges.slice(0, count)) {
    const joined = [];
    for (const { text } of pieces) {
      if (text === right && joined.at(-1)?.text === left) {
        joined[joined.length - 1] = { text: left + right, isNew: true };
      } else {
        joined.push({ text, isNew: false });
      }
    }
    pieces = joined;
  }
  return pieces;
}

/** The vocabulary. A piece's id is its position in it. */
export function vocabularyOf(characters, merges, count) {
  return [...characters, ...merges.slice(0, count).map(({ left, right }) => left + right)];
}

export const visible = (text) => text.replaceAll("\n", "↵").replace(/\s/g, "␣");
