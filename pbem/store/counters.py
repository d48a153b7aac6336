"""Small things that must outlast a restart: daily tallies and named facts."""

import json
from typing import Any

from sqlite_utils import Database

from pbem.times import DAY, HOUR

# Facts that the server records and `pbem status` prints.
RELAY_TROUBLE = "relay trouble"
MAILBOX_TROUBLE = "mailbox trouble"


class Tallies:
    """Counts over the last 24 hours, kept by the hour."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, name: str, now: float) -> None:
        self._db.execute(
            "INSERT INTO tallies VALUES (?, ?, 1)"
            " ON CONFLICT (name, hour) DO UPDATE SET amount = amount + 1",
            [name, now // HOUR],
        )

    def last_day(self, name: str, now: float) -> int:
        sql = "SELECT coalesce(sum(amount), 0) FROM tallies WHERE name = ? AND hour >= ?"
        return int(self._db.execute(sql, [name, (now - DAY) // HOUR]).fetchone()[0])

    def prune(self, now: float) -> None:
        self._db.execute("DELETE FROM tallies WHERE hour < ?", [(now - DAY) // HOUR])


class Facts:
    """JSON values by name."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, name: str) -> Any:
        row = self._db.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
        return json.loads(row[0]) if row else None

    def set(self, name: str, value: object) -> None:
        self._db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", [name, json.dumps(value)])
