"""Who has won (V1 to V6)."""

from collections import Counter
from collections.abc import Collection

from pbem.game.events import Ended, Outcome
from pbem.game.roles import SERIAL_KILLER, TOWN
from pbem.game.state import State

STALEMATE_PHASES = 6
STALEMATE_WARNING = 2


def judge(state: State) -> Ended | None:
    """The first rule that fits, once a phase has ended or after a modkill."""
    seats = range(len(state.seats))
    sizes = Counter(state.side(seat) for seat in state.alive)
    killers = {state.side(seat) for seat in seats if state.seats[seat].faction == SERIAL_KILLER}
    living_killers = killers & sizes.keys()
    scum = sizes.keys() - {TOWN}

    def ending(outcome: Outcome, rule: str, sides: Collection[str]) -> Ended:
        members = [seat for seat in seats if state.side(seat) in sides]
        factions = tuple(dict.fromkeys(state.seats[seat].faction for seat in members))
        winners = tuple(seat for seat in members if state.deaths.get(seat) != "modkilled")
        return Ended(outcome, rule, factions, winners)

    if not sizes:
        everyone = {state.side(seat) for seat in seats}
        return ending("win", "V1", killers) if killers else ending("draw", "V1", everyone)
    if len(sizes) == 1:
        return ending("win", "V2", sizes)
    if len(state.alive) == 2 and len(living_killers) == 1:
        return ending("win", "V3", living_killers)
    if len(scum) == 1 and not living_killers and 2 * sizes[TOWN] <= len(state.alive):
        return ending("win", "V4", scum)
    if len(scum) == len(sizes) == 2 and len(set(sizes.values())) == 1:
        return ending("draw", "V5", scum)
    if state.phase_index - state.last_deadly_phase >= STALEMATE_PHASES:
        return ending("draw", "V6", sizes)
    return None


def phases_to_stalemate(state: State) -> int | None:
    """How many more deathless phases, this one included, make a draw; None while that is far."""
    left = STALEMATE_PHASES - (state.phase_index - 1 - state.last_deadly_phase)
    return left if left <= STALEMATE_WARNING else None
