"""Finding our private mail where it was pasted without its opening and closing lines (C3).

The wording comes from the templates, of every role alike, so what is found never depends on the
sender's role or on what they were sent.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, groupby

from pbem.office.quoting import WORD
from pbem.templating import Templates

_PRIVATE_TEMPLATES = ("roles.md", "letters/role.md", "letters/orders.md", "letters/footer.md")
_TAG = re.compile(r"\{%.*?%\}|\{#.*?#\}|\{\{(.*?)\}\}", re.DOTALL)
_LITERAL = re.compile(r'"([^"]*)"')
_SURE_RUN, _LOOSE_RUN = 5, 2
# A sentence or two may well be a claim in the player's own words.
_LEAST_WORDS = 20

Runs = frozenset[tuple[str, ...]]


def without_pastes(text: str, templates: Templates, is_public: Callable[[str], bool]) -> str:
    sure_runs, loose_runs = _wording(templates)
    lines = text.split("\n")
    words = [WORD.findall(line.casefold()) for line in lines]
    sure = _covered(words, sure_runs, _SURE_RUN)
    if sum(sure) < _LEAST_WORDS:
        return text
    loose = _covered(words, loose_runs, _LOOSE_RUN)

    def resembles_ours(index: int) -> bool:
        is_address = "@" in lines[index] and "+" in lines[index]
        return is_address or 2 * loose[index] >= len(words[index])

    kept: list[str] = []
    for resembles, group in groupby(range(len(lines)), resembles_ours):
        indexes = list(group)
        stretch = lines[indexes[0] : indexes[-1] + 1]
        is_paste = resembles and sum(sure[index] for index in indexes) >= _LEAST_WORDS
        kept += [""] if is_paste and not is_public("\n".join(stretch)) else stretch
    return "\n".join(kept).strip("\n")


def _covered(lines: Sequence[Sequence[str]], known: Runs, length: int) -> list[int]:
    """How many words of each line lie in a known run, wherever the lines were wrapped."""
    words = [word for line in lines for word in line]
    covered = [False] * len(words)
    for start, run in enumerate(_runs(words, length)):
        if run in known:
            covered[start : start + length] = [True] * length
    starts = accumulate(map(len, lines), initial=0)
    return [sum(covered[at : at + len(line)]) for at, line in zip(starts, lines, strict=False)]


def _runs(words: Sequence[str], length: int) -> Iterable[tuple[str, ...]]:
    return zip(*(words[offset:] for offset in range(length)), strict=False)


@cache
def _wording(templates: Templates) -> tuple[Runs, Runs]:
    source = "\n".join(text for name in _PRIVATE_TEMPLATES for text in templates.sources(name))
    marked = _TAG.sub(lambda tag: "\0".join(["", *_LITERAL.findall(tag[1] or ""), ""]), source)
    phrases = [WORD.findall(phrase.casefold()) for phrase in marked.split("\0")]

    def runs(length: int) -> Runs:
        return frozenset(run for phrase in phrases for run in _runs(phrase, length))

    return runs(_SURE_RUN), runs(_LOOSE_RUN)
