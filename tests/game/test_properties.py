"""What must hold for any table and any orders."""

import json
from contextlib import suppress
from copy import deepcopy
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from pbem.game import engine
from pbem.game.events import Died, Event, Noted, PhaseBegan
from pbem.game.refusals import Refused
from pbem.game.state import State
from pbem.game.victory import STALEMATE_PHASES
from tests.game.kit import games, play_randomly, random_command, seeded

chances = st.integers().map(Random)


def orders_of_each_player(state, chance):
    """One member speaks for each team's kill, since among teammates the latest order stands."""
    killers = {state.side(s): s for s in state.alive if state.has_team_kill(s)}.values()
    crowd = chance.sample(state.alive, min(4, len(state.alive)))
    return {
        seat: [
            (verb, chance.choice(crowd))
            for verb in state.possible_orders(seat) * 2
            if verb != "kill" or seat in killers
        ]
        for seat in state.alive
    }


def night_after(state, orders, chance):
    """The Night's events when the players' mails interleave at random, each player's in order."""
    arrivals = [seat for seat in orders for _ in orders[seat]]
    chance.shuffle(arrivals)
    waiting = {seat: iter(own) for seat, own in orders.items()}
    for seat in arrivals:
        with suppress(Refused):
            engine.act(state, seat, *next(waiting[seat]))
    return engine.end_phase(state)


@seeded
@given(games(start="night"), chances)
def test_the_order_of_arrival_never_changes_a_night(game, chance):
    state = game.state
    while state.is_night:
        orders, twin = orders_of_each_player(state, chance), deepcopy(state)
        assert night_after(state, orders, chance) == night_after(twin, orders, chance)
        assert state == twin
        if state.is_day:
            engine.end_phase(state)


@seeded
@given(games(), chances)
def test_folding_the_stored_journal_gives_the_live_state_after_every_command(game, chance):
    folded, told = State(), 0
    while game.state.is_running:
        # A refusal adds no event, so the comparison also shows that it changed nothing.
        with suppress(Refused):
            game.run(*random_command(game.state, chance))
        for event in game.journal[told:]:
            folded.apply(Event.from_json(json.loads(json.dumps(event.to_json()))))
        told = len(game.journal)
        assert folded == game.state
    assert State.fold(game.journal) == game.state


@seeded
@given(games(), chances)
def test_every_game_ends(game, chance):
    most_phases = STALEMATE_PHASES * len(game.state.seats)
    while game.state.is_running:
        with suppress(Refused):
            game.run(*random_command(game.state, chance))
        assert game.state.phase_index <= most_phases
    assert game.journal[-1] == game.state.ending


@seeded
@given(games())
def test_a_game_in_which_nobody_does_anything_ends(game):
    for _ in range(STALEMATE_PHASES):
        if game.state.is_running:
            game.end()
    assert game.state.ending


@seeded
@given(games(), chances)
def test_nobody_dies_twice_or_wins_after_a_modkill(game, chance):
    play_randomly(game, chance)
    deaths = [event for event in game.journal if isinstance(event, Died)]
    assert len({death.seat for death in deaths}) == len(deaths)
    modkilled = {death.seat for death in deaths if death.cause == "modkilled"}
    assert not modkilled & set(game.state.ending.winners)


@seeded
@given(games(), chances)
def test_an_onlooker_learns_nothing_of_a_night_but_its_dead(game, chance):
    play_randomly(game, chance)
    state = State()
    for event in game.journal:
        if state.is_night and not isinstance(event, PhaseBegan) and state.may_see(None, event):
            assert type(event).__name__ in ("Died", "PhaseEnded", "Ended", "Confirmed")
        if isinstance(event, Noted):
            assert not any(state.may_see(seat, event) for seat in state.alive)
        state.apply(event)
