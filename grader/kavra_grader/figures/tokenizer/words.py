from ...translation import gettext

TITLE = gettext("From text to tokens")
NOTE = gettext(
    "The merges are really learnt from the corpus, by frequency, and applied to what you type. "
    "The corpus is a tiny illustration: a real tokenizer has other pieces and other ids."
)
INTERFACE = {
    "text": gettext("Type some text"),
    "merges": gettext("Merges applied"),
    "back": gettext("Undo a merge"),
    "next": gettext("Next merge"),
    "tokens": gettext("Tokens, with their ids"),
    "counts": gettext("Characters: {characters} · Tokens: {tokens} · Vocabulary: {vocabulary}"),
    "start": gettext("No merges yet: each character is a token, and so is a space (␣)."),
    "merge": gettext("Merge {number}"),
    "effect": gettext("Count in the corpus: {seen}. Joined in your text:\xa0{joined}."),
    "unknown": gettext("Not in the corpus, so without an id: {characters}"),
    "noId": gettext("no id"),
    "new": gettext("just joined"),
    "empty": gettext("No text, so no tokens."),
    "corpus": gettext("The corpus"),
    "vocabulary": gettext("The vocabulary so far"),
}
