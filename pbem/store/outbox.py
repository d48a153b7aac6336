"""Letters that wait to be delivered, or have failed."""

import json

from sqlite_utils import Database

from pbem.records import Letter


class Outbox:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, letter: Letter, at: float) -> None:
        head = (letter.game, letter.recipient, letter.kind, letter.public, at)
        body = (letter.text, letter.html, letter.attachment_name, letter.attachment)
        self._db.execute(
            "INSERT INTO outbox (game, recipient, kind, public, queued_at,"
            " headers, text, html, attachment_name, attachment)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [*head, json.dumps(letter.headers), *body],
        )
