"""Mail that we have accepted: its raw bytes, and a row for each door that it came to."""

from collections.abc import Collection, Sequence

from sqlite_utils import Database

from pbem.addresses import Route
from pbem.records import Arrival


class Inbox:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, raw: bytes, routes: Sequence[Route], at: float) -> None:
        raw_id = self._db.execute("INSERT INTO raw_mail (bytes) VALUES (?)", [raw]).lastrowid
        for route in routes:
            others = [r.door for r in routes if r.game == route.game and r.door != route.door]
            self._db.execute(
                "INSERT INTO inbox (game, door, key, other_doors, at, raw_id, state)"
                " VALUES (?, ?, ?, ?, ?, ?, 'waiting')",
                [route.game, route.door, route.key, " ".join(others), at, raw_id],
            )

    def next(self, skip: Collection[str] = ()) -> Arrival | None:
        """The earliest waiting mail, leaving out the games in `skip`."""
        marks = ", ".join("?" * len(skip))
        return self._one(f"state = 'waiting' AND game NOT IN ({marks}) ORDER BY at, id", *skip)

    def first_for(self, game: str) -> Arrival | None:
        return self._one("state = 'waiting' AND game = ? ORDER BY at, id", game)

    def get(self, arrival_id: int) -> Arrival | None:
        return self._one("id = ?", arrival_id)

    def waits_since(self, game: str, moment: float) -> bool:
        return self._one("state = 'waiting' AND game = ? AND at >= ?", game, moment) is not None

    def is_waiting(self, arrival: Arrival) -> bool:
        return self._one("id = ? AND state = 'waiting'", arrival.id) is not None

    def raw(self, arrival: Arrival) -> bytes:
        sql = "SELECT bytes FROM raw_mail WHERE id = ?"
        return bytes(self._db.execute(sql, [arrival.raw_id]).fetchone()[0])

    def size(self, arrival: Arrival) -> int:
        sql = "SELECT length(bytes) FROM raw_mail WHERE id = ?"
        return int(self._db.execute(sql, [arrival.raw_id]).fetchone()[0])

    def has_seen(self, fingerprint: str) -> bool:
        return self._one("fingerprint = ?", fingerprint) is not None

    def mark_done(self, arrival: Arrival, fingerprint: str) -> None:
        sql = "UPDATE inbox SET state = 'done', fingerprint = ? WHERE id = ?"
        self._db.execute(sql, [fingerprint, arrival.id])

    def set_aside(self, arrival: Arrival) -> None:
        self._db.execute("UPDATE inbox SET state = 'set aside' WHERE id = ?", [arrival.id])

    def prune(self, before: float) -> None:
        """Drop handled mail from before then, unless its game was still going."""
        kept = "SELECT name FROM games WHERE ended_at IS NULL OR ended_at >= :before"
        old = f"state != 'waiting' AND at < :before AND game NOT IN ({kept})"
        self._db.execute(f"DELETE FROM inbox WHERE {old}", {"before": before})
        self._db.execute("DELETE FROM raw_mail WHERE id NOT IN (SELECT raw_id FROM inbox)")

    def _one(self, clause: str, *values: object) -> Arrival | None:
        sql = f"SELECT id, game, door, key, other_doors, at, raw_id FROM inbox WHERE {clause}"
        row = self._db.execute(f"{sql} LIMIT 1", values).fetchone()
        if row is None:
            return None
        arrival_id, game, door, key, others, at, raw_id = row
        return Arrival(arrival_id, Route(game, door, key), tuple(others.split()), at, raw_id)
