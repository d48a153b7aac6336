"""Random games in PyPI's `mafia`, by the policy of pbem/trials/simulation.py.

The peers' Python runs this with a number of games. It prints their seconds and the town's wins.
"""

import sys
import time
from random import Random
from typing import Any

import mafia  # type: ignore[import-not-found]

_ACTIONS = {
    mafia.Cop: mafia.Investigate,
    mafia.Doctor: mafia.Protect,
    mafia.Roleblocker: mafia.Roleblock,
}


def town_wins(chance: Random) -> bool:
    game = mafia.Game(seed=chance.random())
    town, mob = game.add_faction(mafia.Town()), game.add_faction(mafia.Mafia("Mafia"))
    roles = [
        mafia.Goon(mob),
        mafia.Roleblocker(mafia.Goon(mob)),
        mafia.Cop(town),
        mafia.Doctor(town),
    ]
    roles += [mafia.Villager(town) for _ in range(5)]
    chance.shuffle(roles)
    players = {game.add_player(f"P{seat}", role): type(role) for seat, role in enumerate(roles)}
    game.begin()

    phase, alive, team = mafia.Day(1), game.players, mob.members(game=game)
    # Its own test of victory is slower than this, and would play on at parity.
    while 0 < len(team) < len(alive) / 2:
        if isinstance(phase, mafia.Day):
            victim = chance.choice(alive)
            for voter in alive[: len(alive) // 2 + 1]:
                phase.set_vote(voter, victim)
        else:
            _give_orders(phase, {player: players[player] for player in alive}, team, chance)
        game.resolve(phase)
        phase, alive = phase.next_phase(), game.players
        team = [player for player in team if player in alive]
    return not team


def _give_orders(night: Any, roles: dict[Any, type], team: list[Any], chance: Random) -> None:
    killer = chance.choice(team)
    victim = chance.choice([player for player in roles if player not in team])
    night.add_action(mafia.FactionAction(killer.faction, mafia.Kill(killer, victim)))
    for player, role in roles.items():
        if action := _ACTIONS.get(role):
            target = chance.choice([other for other in roles if other is not player])
            night.add_action(action(player, target))


if __name__ == "__main__":
    chance, began = Random(int(sys.argv[2])), time.perf_counter()
    wins = sum(town_wins(chance) for _ in range(int(sys.argv[1])))
    print(time.perf_counter() - began, wins)
