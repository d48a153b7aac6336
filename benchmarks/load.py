"""A server of 1,000 games at its quietest and at its busiest."""

import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, check
from benchmarks.games import Games, make_games
from benchmarks.hosting import running_pbem, send
from benchmarks.mails import MARK, PLAYERS
from benchmarks.peers.sink import running_sink
from benchmarks.processes import cpu_seconds, megabytes, wait_until
from pbem.store.store import Store

_GAMES = 1000
_DIGESTS = _GAMES * len(PLAYERS)
_SECONDS_TO_START = 3


def idle(scratch: Path) -> Iterator[Figure]:
    games = make_games(scratch, _GAMES, posts=5)
    with running_sink(MARK) as sink, running_pbem(games.home, sink.port) as server:
        time.sleep(2)
        share = median(_share_of_a_core(server.pid) for _ in range(3))
    yield Figure("an idle server's share of a core", "%", 100 * share, at_most=0.5)


def _share_of_a_core(pid: int, seconds: float = 5) -> float:
    before = cpu_seconds(pid)
    time.sleep(seconds)
    return (cpu_seconds(pid) - before) / seconds


def digests(scratch: Path) -> Iterator[Figure]:
    rushes = [_rush(make_games(scratch, _GAMES, posts=5)) for _ in range(3)]
    slowest, took, size = zip(*rushes, strict=True)
    work = "slowest vote taken during 1,000 games' digests"
    yield Figure(work, " ms", 1000 * max(slowest), at_most=1000)
    yield Figure("delivering those 9,000 digests", " s", median(took))
    yield Figure("memory after them (PSS)", " MB", median(size))


def _rush(games: Games) -> tuple[float, float, float]:
    """The longest that a voter waited, the seconds until the last digest, and the megabytes."""
    with closing(Store(games.home.database)) as store:
        due = store.games.next_due() or 0
    waits, turns = [], count(step=_GAMES)
    with running_sink("X-Pbem-Kind: digest") as sink:
        due_at = time.monotonic() + _SECONDS_TO_START
        ahead = due - time.time() - _SECONDS_TO_START
        with running_pbem(games.home, sink.port, ahead) as server:
            check(time.monotonic() < due_at, "the digests fell due before the server was up")
            time.sleep(due_at - time.monotonic())

            def vote_and_look() -> bool:
                vote, began = games.vote(next(turns)), time.monotonic()
                send(server.port, [vote])
                waits.append(time.monotonic() - began)
                return sink.deliveries >= _DIGESTS

            wait_until(vote_and_look, "the digests", pause=0.2)
            return max(waits), sink.wait_for(_DIGESTS) - due_at, megabytes(server.pid)
