"""Games, their people and their journals, with the folded state cached."""

import json
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from sqlite_utils import Database

from pbem.errors import InputError
from pbem.game.events import Event
from pbem.game.setups import Setup
from pbem.game.state import State
from pbem.records import Game, Options, Person

_CACHED_GAMES = 1024
_STORED_APART = ("name", "setup", "options", "people", "state")
_GAME_COLUMNS = [field.name for field in fields(Game) if field.name not in _STORED_APART]
_PERSON_COLUMNS = [field.name for field in fields(Person)]
_JSON_COLUMNS = {"names_at_deal", "aliases", "keys", "other_addresses"}
_FLAG_COLUMNS = {"pages_stale", "moderates", "invited", "stopped"}

Row = dict[str, Any]


@dataclass
class _Cached:
    """A live game, with its rows as last stored so that only changes are written."""

    game: Game
    revision: int
    row: Row
    people: dict[str, Row]


class Games:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._cache: OrderedDict[str, _Cached] = OrderedDict()

    def find(self, name: str) -> Game | None:
        """The live game. Change it only inside a transaction, and `save` it there."""
        row = self._db.execute("SELECT revision FROM games WHERE name = ?", [name]).fetchone()
        if row is None:
            return None
        cached = self._cache.get(name)
        if cached is None or cached.revision != row[0]:
            with self._db.atomic():
                cached = self._remember(self.read(name), row[0])
        self._cache.move_to_end(name)
        return cached.game

    def get(self, name: str) -> Game:
        if game := self.find(name.strip().lower()):
            return game
        raise _no_such_game(name)

    def read(self, name: str) -> Game:
        """A copy that is not cached, and cannot be saved."""
        row = next(self._db.query("SELECT * FROM games WHERE name = ?", [name]), None)
        if row is None:
            raise _no_such_game(name)
        people = self._db.query("SELECT * FROM people WHERE game = ? ORDER BY rowid", [name])
        return Game(
            name=name,
            setup=Setup.from_json(json.loads(row["setup"])),
            options=Options(**json.loads(row["options"])),
            people=[Person(**_decoded(person, _PERSON_COLUMNS)) for person in people],
            state=State.fold(event for _, event in self.journal(name)),
            **_decoded(row, _GAME_COLUMNS),
        )

    def add(self, game: Game) -> None:
        fixed = {
            "name": game.name,
            "revision": 0,
            "setup": json.dumps(game.setup.to_json()),
            "options": json.dumps(asdict(game.options)),
        }
        self._insert("games", fixed | _encoded(_row(game, _GAME_COLUMNS)))
        self._remember(game, 0).people.clear()

    def save(self, game: Game) -> None:
        cached = self._cache[game.name]
        assert cached.game is game, "a game held across a reload would undo what changed since"
        cached.revision += 1
        row = _row(game, _GAME_COLUMNS)
        changes = _changes(cached.row, row) | {"revision": cached.revision}
        self._update("games", changes, "name = ?", game.name)
        cached.row = row

        one_person = "game = ? AND address = ?"
        for gone in cached.people.keys() - {person.address for person in game.people}:
            self._db.execute(f"DELETE FROM people WHERE {one_person}", [game.name, gone])
            del cached.people[gone]
        for person in game.people:
            stored = cached.people.get(person.address)
            if stored == vars(person):
                continue
            cached.people[person.address] = row = _row(person, _PERSON_COLUMNS)
            if stored is None:
                self._insert("people", {"game": game.name} | _encoded(row))
            else:
                self._update("people", _changes(stored, row), one_person, game.name, person.address)

    def forget(self) -> None:
        """After a rollback, the live games may hold changes that were never stored."""
        self._cache.clear()

    def append(self, game: Game, events: Iterable[Event], at: float) -> None:
        for event in events:
            game.events += 1
            values = [game.name, game.events, at, json.dumps(event.to_json())]
            self._db.execute("INSERT INTO events VALUES (?, ?, ?, ?)", values)

    def journal(self, name: str) -> list[tuple[float, Event]]:
        sql = "SELECT at, event FROM events WHERE game = ? ORDER BY number"
        return [(at, Event.from_json(json.loads(e))) for at, e in self._db.execute(sql, [name])]

    def names(self) -> list[str]:
        return self._names("ORDER BY opened_at")

    def signing_up(self) -> list[str]:
        return self._names("WHERE events = 0 ORDER BY opened_at")

    def unfinished(self) -> list[str]:
        return self._names("WHERE ended_at IS NULL ORDER BY opened_at")

    def involving(self, address: str) -> list[str]:
        """The unfinished games in which this address is registered."""
        joined = "name IN (SELECT game FROM people WHERE address = ?)"
        return self._names(f"WHERE ended_at IS NULL AND {joined} ORDER BY opened_at", address)

    def overdue(self, now: float) -> list[str]:
        return self._names("WHERE deadline <= ?", now)

    def with_stale_pages(self) -> list[str]:
        return self._names("WHERE pages_stale")

    def next_due(self) -> float | None:
        sql = "SELECT min(due_at) FROM games WHERE due_at IS NOT NULL"
        due: float | None = self._db.execute(sql).fetchone()[0]
        return due

    def first_due(self, until: float) -> str | None:
        """The game longest due that has no earlier mail still waiting."""
        waiting = "SELECT 1 FROM inbox WHERE state = 'waiting' AND at < due_at AND game = name"
        clause = f"WHERE due_at <= ? AND NOT EXISTS ({waiting}) ORDER BY due_at LIMIT 1"
        return next(iter(self._names(clause, until)), None)

    def postpone(self, name: str, due_at: float) -> None:
        sql = "UPDATE games SET due_at = ?, revision = revision + 1 WHERE name = ?"
        self._db.execute(sql, [due_at, name])

    def _names(self, clause: str, *values: object) -> list[str]:
        return [name for (name,) in self._db.execute(f"SELECT name FROM games {clause}", values)]

    def _remember(self, game: Game, revision: int) -> _Cached:
        people = {person.address: _row(person, _PERSON_COLUMNS) for person in game.people}
        self._cache[game.name] = cached = _Cached(game, revision, _row(game, _GAME_COLUMNS), people)
        if len(self._cache) > _CACHED_GAMES:
            self._cache.popitem(last=False)
        return cached

    def _insert(self, table: str, row: Row) -> None:
        columns, marks = ", ".join(row), ", ".join("?" * len(row))
        self._db.execute(f"INSERT INTO {table} ({columns}) VALUES ({marks})", [*row.values()])

    def _update(self, table: str, changes: Row, where: str, *values: str) -> None:
        columns = ", ".join(f"{column} = ?" for column in changes)
        sql = f"UPDATE {table} SET {columns} WHERE {where}"
        self._db.execute(sql, [*changes.values(), *values])


def _no_such_game(name: str) -> InputError:
    return InputError(f"there is no game called {name!r}: `pbem status` lists the games")


def _row(record: Game | Person, columns: list[str]) -> Row:
    values = vars(record)
    return {c: values[c].copy() if c in _JSON_COLUMNS else values[c] for c in columns}


def _changes(stored: Row, row: Row) -> Row:
    return _encoded({column: value for column, value in row.items() if value != stored[column]})


def _encoded(row: Row) -> Row:
    return {c: json.dumps(value) if c in _JSON_COLUMNS else value for c, value in row.items()}


def _decoded(stored: Mapping[str, Any], columns: list[str]) -> Row:
    def decode(column: str) -> Any:
        if column in _JSON_COLUMNS:
            return json.loads(stored[column])
        return bool(stored[column]) if column in _FLAG_COLUMNS else stored[column]

    return {column: decode(column) for column in columns}
