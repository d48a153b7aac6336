"""A setup: the rows of seats from which one is dealt, and the rules to play it by."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from pbem.errors import InputError
from pbem.game.events import Rules, Time, with_tuples
from pbem.game.roles import TOWN, Seat
from pbem.game.seating import check_seat, check_table

MOST_PLAYERS = 100
TOWNIE = Seat("townie", TOWN)


@dataclass(frozen=True)
class Row:
    seats: tuple[Seat, ...]
    weight: int = 1


@dataclass(frozen=True)
class Growth:
    """One player in `one_in` gets this seat, to the nearest whole number, halves down."""

    seat: Seat
    one_in: int

    def seats_for(self, players: int) -> tuple[Seat, ...]:
        return (self.seat,) * ((players + (self.one_in - 1) // 2) // self.one_in)


@dataclass(frozen=True, kw_only=True)
class Setup:
    """`players` is its size, or its least size if it grows. `rows` holds the listed seats alone.

    Stored games depend on these fields: add one only with a default.
    """

    name: str
    players: int
    rows: tuple[Row, ...]
    description: str = ""
    source: str = ""
    rules: Rules = "standard"
    start: Time = "day"
    open: bool = True
    grow: Growth | None = None

    @property
    def grows(self) -> bool:
        return self.grow is not None

    @property
    def most(self) -> int:
        return MOST_PLAYERS if self.grows else self.players

    @property
    def size(self) -> str:
        """Such as `9` or `5 to 100`."""
        return f"{self.players} to {self.most}" if self.grows else str(self.players)

    def fits(self, players: int) -> bool:
        return self.players <= players <= self.most

    def rows_for(self, players: int) -> tuple[Row, ...]:
        """The rows with every seat, Townies filled in."""
        if not self.fits(players):
            raise InputError(f"{self.name} is for {self.size} players, not {players}")
        grown = self.grow.seats_for(players) if self.grow else ()
        listed = ((grown + row.seats, row.weight) for row in self.rows)
        return tuple(Row(seats + (TOWNIE,) * (players - len(seats)), w) for seats, w in listed)

    @property
    def possible_seats(self) -> list[Seat]:
        """Each seat that some deal could hold, once."""
        return list(dict.fromkeys(seat for row in self.rows_for(self.most) for seat in row.seats))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Setup":
        def seat(fields: Mapping[str, Any]) -> Seat:
            return Seat(**with_tuples(fields))

        rows = tuple(Row(tuple(map(seat, row["seats"])), row["weight"]) for row in stored["rows"])
        grow = stored["grow"] and Growth(seat(stored["grow"]["seat"]), stored["grow"]["one_in"])
        return cls(**{**stored, "rows": rows, "grow": grow})


def check_setup(setup: Setup) -> None:
    """Raises InputError with the reason unless every row can be played at every size."""
    for players in range(setup.players, setup.most + 1):
        for number, row in enumerate(setup.rows_for(players), 1):
            try:
                if len(row.seats) > players:
                    raise InputError(
                        f"too many seats, {len(row.seats)} for {players} players: "
                        "remove some, or raise players"
                    )
                for seat in dict.fromkeys(row.seats):
                    check_seat(seat)
                check_table(row.seats, setup.rules)
            except InputError as error:
                size = f" with {players} players" if setup.grows else ""
                raise InputError(f"row {number} cannot be played{size}: {error}") from None
