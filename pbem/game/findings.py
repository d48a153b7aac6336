"""What each kind of investigator learns (I1 to I5)."""

from collections.abc import Callable
from dataclasses import dataclass

from pbem.game.events import Finding, Rules
from pbem.game.roles import ROLES
from pbem.game.state import State

NO_RESULT = "No result"
VANILLA = "Vanilla"
# Each pair is what an innocent gives, then what a suspect gives.
COP_WORDS: dict[Rules, tuple[str, str]] = {
    "standard": ("Town", "Non-Town"),
    "newbie": ("Not Mafia", "Mafia"),
}
GUN_WORDS = ("No gun", "Gun")


@dataclass(frozen=True)
class Scene:
    """The table at nightfall, with tonight's frames and its (visitor, visited) pairs."""

    state: State
    framed: set[int]
    visits: set[tuple[int, int]]


def _alignment(scene: Scene, _investigator: int, target: int) -> Finding:
    seat = scene.state.seats[target]
    disguised = seat.role == "godfather" or "investigation" in seat.immune
    suspect = seat.role == "miller" or target in scene.framed or not seat.is_town
    return COP_WORDS[scene.state.rules][suspect and not disguised]


def _gun(scene: Scene, _investigator: int, target: int) -> Finding:
    seat = scene.state.seats[target]
    by_role = any(ROLES[key].has_gun for key in (seat.role, *seat.abilities))
    by_team = seat.team is not None and scene.state.has_team_kill(target)
    return GUN_WORDS[by_role or by_team or target in scene.framed]


def _role(scene: Scene, _investigator: int, target: int) -> Finding:
    seat = scene.state.seats[target]
    return VANILLA if ROLES[seat.role].vanilla else seat.role_name


def _visited(scene: Scene, _investigator: int, target: int) -> Finding:
    return tuple(sorted(host for visitor, host in scene.visits if visitor == target))


def _visitors(scene: Scene, investigator: int, target: int) -> Finding:
    visitors = {visitor for visitor, host in scene.visits if host == target}
    return tuple(sorted(visitors - {investigator}))


_FINDERS: dict[str, Callable[[Scene, int, int], Finding]] = {
    "investigate": _alignment,
    "guncheck": _gun,
    "rolecop": _role,
    "track": _visited,
    "watch": _visitors,
}


def finding(scene: Scene, verb: str, investigator: int, target: int) -> Finding:
    return _FINDERS[verb](scene, investigator, target)
