"""Setups and seats as people write them in TOML."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    Strict,
    ValidationError,
    field_validator,
    model_validator,
)

from pbem.errors import InputError
from pbem.game.events import Rules, Time
from pbem.game.roles import MAFIA, ROLES, TOWN, Seat
from pbem.game.seating import check_seat
from pbem.game.setups import MOST_PLAYERS, Growth, Row, Setup, check_setup

MOST_ROWS = 200


def _fold(value: object) -> object:
    if not isinstance(value, str):
        return value
    return " ".join(unicodedata.normalize("NFKC", value).lower().split())


def _unquote(number: object) -> object:
    quoted = isinstance(number, str) and re.fullmatch(r"\s*\d{1,9}\s*", number)
    return int(quoted[0]) if quoted else number


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in line):
        raise InputError("it holds a character that cannot be printed: remove it")
    return line


def _known_role(typed: str) -> str:
    if typed in ROLES:
        return typed
    faction, _, role = typed.partition(" ")
    if faction in (MAFIA, TOWN) and role in ROLES:
        hint = f'did you mean {{ role = "{role}", faction = "{faction}" }}?'
    else:
        hint = suggest(typed, ROLES)
    raise InputError(f"{typed[:60]!r} is not a role: {hint}")


def suggest(typed: str, known: Collection[str]) -> str:
    """The second half of an error about an unknown word."""
    typed = typed[:60]
    close = get_close_matches(typed, known, n=1, cutoff=0.7)
    close += [word for word in known if len(typed) > 2 and (typed in word or word in typed)]
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"


ANY_CASE = BeforeValidator(_fold)
Word = Annotated[str, Strict(), ANY_CASE]
Line = Annotated[str, Strict(), AfterValidator(_one_line)]
Flag = Annotated[bool, Strict()]
Whole = Annotated[int, Strict(), Field(le=1_000_000), BeforeValidator(_unquote)]


class Table(BaseModel):
    """A TOML table whose keys may come in any letter case, and must all be known."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: object) -> object:
        if not isinstance(table, Mapping):
            raise InputError(f"write a table with keys from {', '.join(cls.model_fields)}")
        folded: dict[str, Any] = {}
        for typed, value in table.items():
            key = str(typed).lower()
            if key not in cls.model_fields:
                raise InputError(f"{key[:60]!r} is not a key: {suggest(key, cls.model_fields)}")
            if key in folded:
                raise InputError(f"{key} is given twice: keep one")
            folded[key] = value
        return folded


class SeatTable(Table):
    role: Word
    faction: Word | None = None
    shots: Annotated[Whole, Field(ge=1)] | None = None
    activated: Flag = False
    abilities: list[Annotated[Word, AfterValidator(_known_role)]] = []
    group: Word | None = None
    vests: Annotated[Whole, Field(ge=0)] = 0
    immune: list[Word] = []

    @model_validator(mode="after")
    def _playable(self) -> "SeatTable":
        _known_role(self.role)
        check_seat(self.seat)
        return self

    @property
    def seat(self) -> Seat:
        return Seat(
            self.role,
            ROLES[self.role].faction if self.faction is None else self.faction,
            shots=self.shots,
            activated=self.activated,
            abilities=tuple(self.abilities),
            group=self.group,
            vests=self.vests,
            immune=tuple(self.immune),
        )


def _name_or_table(seat: object) -> object:
    return {"role": seat} if isinstance(seat, str) else seat


WrittenSeat = Annotated[SeatTable, BeforeValidator(_name_or_table)]


class _RowTable(Table):
    seats: list[WrittenSeat]
    weight: Annotated[Whole, Field(ge=1)] = 1

    @model_validator(mode="before")
    @classmethod
    def _no_strays(cls, row: object) -> object:
        """TOML puts every key below `[[rows]]` into that row."""
        for key in map(_fold, row if isinstance(row, Mapping) else ()):
            if key in _SetupTable.model_fields:
                raise InputError(f"{key!r} belongs above the first table: move it up")
        return row


class _GrowTable(Table):
    seat: WrittenSeat
    one_in: Annotated[Whole, Field(ge=2)]


class _SetupTable(Table):
    name: Annotated[Line, Field(max_length=80)] = ""
    description: Line = ""
    source: Line = ""
    rules: Annotated[Rules, ANY_CASE] = "standard"
    start: Annotated[Time, ANY_CASE] = "day"
    open: Flag = True
    players: Annotated[Whole, Field(ge=1, le=MOST_PLAYERS)]
    grow: _GrowTable | None = None
    rows: Annotated[list[_RowTable], Field(max_length=MOST_ROWS)] = []

    @field_validator("rows", mode="before")
    @classmethod
    def _double_brackets(cls, rows: object) -> object:
        if isinstance(rows, Mapping):
            raise InputError("begin each row with [[rows]], in double brackets")
        return rows


T = TypeVar("T", bound=Table)


def read_table(kind: type[T], written: object) -> T:
    """Raises the first fault as one line that says where it is, such as `rows 2, seats 1: ...`."""
    try:
        return kind.model_validate(written)
    except ValidationError as faults:
        fault = faults.errors()[0]
    steps = (
        f" {s + 1}" if isinstance(s, int) else f", {s!r}".replace("'", "") for s in fault["loc"]
    )
    where = "".join(steps).removeprefix(", ")
    if fault["type"] == "missing":
        raise InputError(f"{where} is missing: add it")
    reason = fault["msg"].removeprefix("Value error, ")
    if fault["type"] != "value_error":
        reason = f"{reason.replace('Input', 'it', 1)}, not {fault['input']!r:.60}"
    raise InputError(f"{where}: {reason}" if where else reason)


def read_setup(written: Mapping[str, Any], default_name: str = "Unnamed") -> Setup:
    """A setup that is sure to be playable."""
    table = read_table(_SetupTable, written)
    if not table.rows and not table.grow:
        raise InputError('it has no rows, so no scum: add [[rows]] with seats = ["goon"]')
    rows = tuple(Row(tuple(s.seat for s in row.seats), row.weight) for row in table.rows)
    setup = Setup(
        name=table.name or default_name,
        description=table.description,
        source=table.source,
        rules=table.rules,
        start=table.start,
        open=table.open,
        players=table.players,
        rows=rows or (Row(()),),
        grow=Growth(table.grow.seat.seat, table.grow.one_in) if table.grow else None,
    )
    check_setup(setup)
    return setup
