"""Sharing posts out over mails, so that Gmail clips none: it does at 102 KB."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbem.records import Passage, Post

_MAIL_BYTES = 95_000
_LEAST_ROOM = 30_000
_FIXED_BYTES = 12_000
_BYTES_PER_PLAYER = 1_200
_BYTES_PER_POST = 900
_BYTES_PER_PASSAGE = 300
# Even all in characters that must be escaped, a piece this long fits the least room.
_PIECE = 1_000


def batches(posts: Sequence[Post], players: int) -> list[list[Post]]:
    """At least one batch. A post too long for one mail goes on in the next, under its number."""
    room = max(_MAIL_BYTES - _FIXED_BYTES - _BYTES_PER_PLAYER * players, _LEAST_ROOM)
    filled: list[list[Post]] = [[]]
    left = room
    for piece in (piece for post in posts for piece in _pieces(post, room)):
        if (size := _size(piece)) > left and filled[-1]:
            filled.append([])
            left = room
        filled[-1].append(piece)
        left -= size
    return filled


def _size(post: Post) -> int:
    return _BYTES_PER_POST + sum(_BYTES_PER_PASSAGE + _cost(p.text) for p in post.passages)


def _cost(text: str) -> int:
    """An upper bound on the encoded bytes, in both bodies together."""
    escaped = sum(map(text.count, "&<>\"'")) * 6 + text.count("\n") * 14
    return len(text.encode(errors="replace")) * 3 + escaped


def _pieces(post: Post, room: int) -> Iterator[Post]:
    if _size(post) <= room:
        yield post
        return
    taken: list[Passage] = []
    left = room - _BYTES_PER_POST
    for passage in post.passages:
        for index, text in enumerate(_slices(passage.text)):
            if (cost := _BYTES_PER_PASSAGE + _cost(text)) > left:
                yield replace(post, passages=tuple(taken), counted=())
                taken, left = [], room - _BYTES_PER_POST
            left -= cost
            earlier = taken.pop().text if index and taken else ""
            taken.append(Passage(earlier + text, passage.quoted))
    yield replace(post, passages=tuple(taken))


def _slices(text: str) -> Iterator[str]:
    """Cut after a line where possible, else after a word."""
    start = 0
    while (end := start + _PIECE) < len(text):
        cut = text.rfind("\n", start, end) + 1 or text.rfind(" ", start, end) + 1 or end
        yield text[start:cut]
        start = cut
    yield text[start:]
