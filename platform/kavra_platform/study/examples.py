"""Marks the examples in a lesson's text that can be run, for the page's script."""

import re
from collections.abc import Iterator
from functools import lru_cache

from django.utils.html import format_html

from kavra_grader.examples import Examples
from kavra_grader.markup import to_html, tokens_in

BLOCK = re.compile(r'<pre>(?=<code class="language-(?:python|py|pycon)">)')
LANGUAGES = (["python"], ["py"], ["pycon"])


def _rendered(text: str, examples: Examples) -> str:
    fences = (token for token, _ in tokens_in(text) if token.type == "fence")
    blocks: Iterator[str] = (f.content for f in fences if f.info.split()[:1] in LANGUAGES)

    def marked(found: re.Match[str]) -> str:
        program = examples.program(next(blocks, ""))
        return format_html('<pre data-example="{}">', program) if program else found[0]

    return BLOCK.sub(marked, to_html(text))


@lru_cache(maxsize=128)
def with_runnable_examples(texts: tuple[str, ...]) -> tuple[str, ...]:
    """Renders a lesson's text steps. Each example that can run gets its program as an attribute."""
    examples = Examples()
    return tuple(_rendered(text, examples) for text in texts)
