"""Splits a mail's text into the author's own words and what they quote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from pbem.reading.attributions import Certainty, introduction_at, is_groupwise
from pbem.reading.frame import FRAME_LINE, Audience, audience_of
from pbem.reading.limits import MAX_WORDS, OverLimit
from pbem.reading.phrases import ORIGINAL
from pbem.reading.richtext import QUOTE_BEGINS, QUOTE_ENDS
from pbem.reading.signatures import without_signature

# A frame line is replaced by one of these on a line of its own. No author can type them.
_OPENS = {Audience.EVERYONE: "\x04", Audience.TEAM: "\x05", Audience.PRIVATE: "\x06"}
_CLOSES = "\x07"
_SIGNS = frozenset({*_OPENS.values(), _CLOSES, QUOTE_BEGINS, QUOTE_ENDS})

_MARK = re.compile(
    r"[ \t]{0,8}(?:>(?![._]+[<>]|:[(D])|[A-Z]{1,3}>(?= |$)|\|(?= \||$| (?!.*\|\s*$)))[ \t>|]*+"
)
_POST_HEADER = re.compile(r"\*?#\d+ .{1,60}, \w{3} \d\d? \w{3} \d{4}, \d\d:\d\d\b.{0,12}")
_BUTTON = re.compile(r"mailto:[^\s?:]{1,320}+\?\S{0,200}?(?:subject|body)=", re.IGNORECASE)
_GLUED_SEPARATOR = re.compile(rf"-----[ ]?(?:{ORIGINAL})[ ]?-{{3,}}", re.IGNORECASE | re.VERBOSE)
_QUOTE_TAG = re.compile(r"\[(/?)quote(?:=[^\]\n]{0,80})?\]", re.IGNORECASE)
_ONE_LINE_ATTRIBUTION = re.compile(r"\bOn \w{3,9},? .{5,30}\d:\d\d.{0,160}?> wrote:")


@dataclass(frozen=True, slots=True)
class Block:
    """A run of own words or of quoted ones.

    `frame` is the audience that our opening line in a quote names, and `whole` says that the
    quote holds our closing line too.
    """

    text: str
    quoted: bool
    frame: Audience | None = None
    whole: bool = False


class _Reach(Enum):
    """How far a quote without marks goes."""

    NONE = auto()
    PARAGRAPH = auto()
    END = auto()  # or to our closing line


def split_blocks(text: str) -> tuple[Block, ...]:
    runs = _Splitter(_lines(text)).runs()
    blocks: list[Block] = []
    for quoted, lines in _without_signatures(runs):
        if quoted:
            blocks.append(_quote(lines))
        elif own := re.sub(r"\n{4,}", "\n\n\n", "\n".join(map(str.rstrip, lines))).strip("\n"):
            blocks.append(Block(own, quoted=False))
    if sum(len(block.text) for block in blocks if not block.quoted) > MAX_WORDS:
        raise OverLimit("words")
    return tuple(blocks)


def _without_signatures(runs: list[tuple[bool, list[str]]]) -> Iterator[tuple[bool, list[str]]]:
    for number, (quoted, lines) in enumerate(runs, 1):
        below_all = number == len(runs) > 2
        yield quoted, lines if quoted else without_signature(lines, below_quote=below_all)


def _quote(lines: list[str]) -> Block:
    signs = _SIGNS.intersection(lines)
    opened = [audience for audience, sign in _OPENS.items() if sign in signs]
    text = "\n".join(line for line in lines if line not in _SIGNS).strip()
    return Block(text, True, opened[-1] if opened else None, bool(opened) and _CLOSES in signs)


def _lines(text: str) -> list[str]:
    """The lines, with each frame line, separator and quote tag set on a line of its own."""
    if "[" in text:
        text = _set_apart(text, FRAME_LINE)
        text = _QUOTE_TAG.sub(lambda tag: f"\n{QUOTE_ENDS if tag[1] else QUOTE_BEGINS}\n", text)
    if "-----" in text:
        text = _set_apart(text, _GLUED_SEPARATOR)
    if "> wrote:" in text:
        text = _set_apart(text, _ONE_LINE_ATTRIBUTION)
    return text.split("\n")


def _set_apart(text: str, pattern: re.Pattern[str]) -> str:
    """Clients join lines, too. What shares a marked line with the match stays marked."""
    pieces = []
    position, mark = 0, ""
    for found in pattern.finditer(text):
        before = text[position : found.start()]
        newline = before.rfind("\n")
        if newline >= 0 or not position:
            mark = "> " if _MARK.match(before, newline + 1) else ""
        shown = found[0]
        if pattern is FRAME_LINE:
            audience = audience_of(shown)
            shown = _OPENS[audience] if audience else _CLOSES
        pieces += before.rstrip("*-"), f"\n{mark}{shown}\n{mark}"
        position = found.end() + text.startswith("*", found.end())
    return "".join([*pieces, text[position:]])


class _Splitter:
    """Walks the lines once, and sorts them into runs of own and of quoted lines."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._marks = [
            None if (mark := _MARK.match(line)) is None or is_groupwise(line) else mark.end()
            for line in lines
        ]
        self._texts = [line[mark:] for line, mark in zip(lines, self._marks, strict=True)]
        openings = (i for i, text in enumerate(self._texts) if text in _OPENS.values())
        self._first_opening = next(openings, -1)
        self._runs: list[tuple[bool, list[str]]] = []
        self._reach = _Reach.NONE
        self._in_frame = False
        self._own_size = 0

    def runs(self) -> list[tuple[bool, list[str]]]:
        at = 0
        while at < len(self._lines):
            at += self._take(at)
        return self._runs

    def _add(self, text: str, *, quoted: bool) -> None:
        if not self._runs or self._runs[-1][0] != quoted:
            self._runs.append((quoted, []))
        self._runs[-1][1].append(text)

    def _take(self, at: int) -> int:
        """Sort the line at this position, and say how many lines that used up."""
        text, marked = self._texts[at], self._marks[at] is not None
        if text in _SIGNS:
            self._take_sign(text, marked)
        elif not text.strip():
            self._take_blank(marked)
        elif marked or self._reach is not _Reach.NONE:
            return self._take_quoted(at)
        else:
            return self._take_unmarked(at)
        return 1

    def _take_blank(self, marked: bool) -> None:
        if self._runs and not (marked and not self._runs[-1][0]):
            self._runs[-1][1].append("")
        if self._reach is _Reach.PARAGRAPH and any(self._runs[-1][1][-2:]):
            self._reach = _Reach.NONE

    def _take_sign(self, sign: str, marked: bool) -> None:
        if sign == QUOTE_ENDS:
            if not self._in_frame or self._reach is not _Reach.END:
                self._reach = _Reach.NONE
            return
        if sign == _CLOSES and not marked:
            if self._runs and not self._in_frame:
                # Our closing line without its opening: any of the text above may be ours.
                self._runs[-1] = (True, self._runs[-1][1])
            self._reach = _Reach.NONE
        elif not marked:
            self._reach = _Reach.END
        if sign != QUOTE_BEGINS:
            self._in_frame = sign != _CLOSES
        self._add(sign, quoted=True)

    def _take_quoted(self, at: int) -> int:
        """Only a quote's first lines are searched for an introduction, to keep long chains cheap."""
        text = self._texts[at]
        is_near_top = not self._runs or not self._runs[-1][0] or len(self._runs[-1][1]) < 20
        found = introduction_at(self._texts, at) if is_near_top else None
        if found and found.certainty is not Certainty.POSSIBLE:
            span = self._marks[at : at + found.length]
            if None not in span or self._reach is _Reach.END:
                self._add("", quoted=True)
                return found.length
        self._add("" if _POST_HEADER.fullmatch(text) else text, quoted=True)
        return 1

    def _take_unmarked(self, at: int) -> int:
        line = self._lines[at]
        if _POST_HEADER.fullmatch(line.strip()):
            return self._introduce(at, 1, _Reach.PARAGRAPH)
        if is_groupwise(line):
            return self._introduce(at, 1, _Reach.END)
        if found := introduction_at(self._lines, at):
            reach = self._reach_after(at + found.length, found.certainty)
            if reach is not None:
                return self._introduce(at, found.length, reach)
        quoted = self._is_spilled(at) or self._is_button(at)
        self._add(line, quoted=quoted)
        self._own_size += 0 if quoted else len(line.rstrip())
        if self._own_size > 2 * MAX_WORDS:  # too much, even if some proves to be a signature
            raise OverLimit("words")
        return 1

    def _introduce(self, at: int, length: int, reach: _Reach) -> int:
        self._add("", quoted=True)
        marked_below = self._marks[self._next_filled(at + length)] is not None
        self._reach = _Reach.NONE if marked_below and reach is _Reach.PARAGRAPH else reach
        return length

    def _next_filled(self, at: int) -> int:
        last = len(self._lines) - 1
        filled = (i for i in range(at, min(at + 50, last)) if self._lines[i].strip())
        return next(filled, min(at + 50, last))

    def _reach_after(self, at: int, certainty: Certainty) -> _Reach | None:
        """How far the quote below an introduction goes; None if it introduces nothing."""
        below = self._next_filled(at)
        ours_is_below = self._first_opening >= below
        ours_is_marked = ours_is_below and self._marks[self._first_opening] is not None
        if certainty is Certainty.HEADER and not (ours_is_marked and self._marks[below]):
            return _Reach.END
        if self._marks[below] is not None:
            return _Reach.NONE
        if certainty is Certainty.POSSIBLE:
            return _Reach.NONE if below == self._first_opening else None
        if certainty is Certainty.BY_HAND:
            in_quotation_marks = self._lines[below].lstrip().startswith(('"', "“", "„", "«"))
            return _Reach.PARAGRAPH if ours_is_below or in_quotation_marks else _Reach.END
        return _Reach.NONE if ours_is_marked and self._is_reply_gap(below) else _Reach.END

    def _is_reply_gap(self, start: int) -> bool:
        """Whether the author typed between the attribution and the marked quote of our mail."""
        gap = range(start, self._first_opening)
        return len(gap) < 200 and not any(introduction_at(self._texts, at) for at in gap)

    def _is_spilled(self, at: int) -> bool:
        """Whether this is the end of a long quoted line, which lost its mark when wrapped."""
        if not 0 < at < len(self._lines) - 1 or None in (self._marks[at - 1], self._marks[at + 1]):
            return False
        above = self._lines[at - 1].rstrip()
        width = len(above) + 1 + len(self._lines[at].split()[0])
        return (
            len(above) <= 80 and width > 72 and len(self._lines[at]) < 30 and above[-1] not in ".!?"
        )

    def _is_button(self, at: int) -> bool:
        """One of our buttons as a client writes it in plain text, its link beside or below."""
        below = self._lines[at + 1] if at + 1 < len(self._lines) else ""
        link = self._lines[at] + (below if below.startswith("<mailto:") else "")
        return "mailto:" in link and _BUTTON.search(link) is not None
