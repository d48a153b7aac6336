"""Which quoted text may be shown again: only what its readers have already seen."""

import re

from pbem.reading.frame import Audience
from pbem.reading.mail import Block

WORD = re.compile(r"[^\W_]+")

# The lines that layout.txt sets around a post.
_POST_HEADER = re.compile(r"#\d+ .*\d\d:\d\d.{0,8}")
_POST_FOOTER = re.compile(r"(Not c|C)ounted: .*")


def words_of(text: str) -> str:
    """Text as quoting leaves it alone: wrapping, marks and letter case are gone."""
    return f" {' '.join(WORD.findall(text.casefold()))} "


def quotable_part(quote: Block, seen: str) -> tuple[str, bool]:
    """What is kept of a quote, and whether anything was left out. `seen` is made by `words_of`."""
    posts = _paragraphs_by_post(quote.text)
    if quote.frame in (Audience.EVERYONE, Audience.TEAM):
        # An untrimmed digest: the reply is to the post just above it, not to all the rest.
        kept = [text for text in posts[-1] if words_of(text) in seen]
        return "\n\n".join(kept), len(kept) < len(posts[-1])
    paragraphs = [text for post in posts for text in post]
    # All or nothing, or the stray public words of a private mail would mark where it stood.
    if all(words_of(text) in seen for text in paragraphs):
        return "\n\n".join(paragraphs), False
    return "", True


def _paragraphs_by_post(text: str) -> list[list[str]]:
    posts: list[list[str]] = [[]]
    for line in text.splitlines():
        if _POST_HEADER.fullmatch(line.strip()):
            posts.append([])
        elif not _POST_FOOTER.fullmatch(line.strip()):
            posts[-1].append(line.rstrip())
    split = [re.split(r"\n{2,}", "\n".join(lines).strip()) for lines in posts]
    worded = [[text for text in post if words_of(text).strip()] for post in split]
    return [post for post in worded if post] or worded
