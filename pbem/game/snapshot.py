"""The public state as JSON, which `pbem play` and `pbem status` both print."""

from collections.abc import Iterable, Sequence
from typing import Any

from pbem.game.events import NO_LYNCH, NOBODY
from pbem.game.state import State


def snapshot(state: State, names: Sequence[str]) -> dict[str, Any]:
    def named(seats: Iterable[int]) -> list[str]:
        return [names[seat] for seat in sorted(seats)]

    return {
        "phase": state.phase,
        "alive": named(state.alive) if state.seats else list(names),
        "dead": named(state.deaths),
        "confirmed": named(state.confirmed),
        "votes": {
            NO_LYNCH if wagon.target == NOBODY else names[wagon.target]: wagon.weight
            for wagon in state.count.wagons
        },
        "outcome": state.ending.outcome if state.ending else None,
        "winners": named(state.ending.winners) if state.ending else [],
    }
