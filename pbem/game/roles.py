"""The abilities and the roles, a row each, and the seat that holds a role in one game."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

TOWN = "town"
MAFIA = "mafia"
# The space keeps it apart from every faction that a setup can name.
SERIAL_KILLER = "serial killer"


class Effect(StrEnum):
    """What the steps of a night look for in an order."""

    HIDE = "hide"
    BLOCK = "block"
    FRAME = "frame"
    KILL = "kill"
    PROTECT = "protect"
    GUARD = "guard"
    VEST = "vest"
    NEIGHBORIZE = "neighborize"
    INVESTIGATE = "investigate"


@dataclass(frozen=True)
class Ability:
    verb: str
    effects: tuple[Effect, ...]
    takes_target: bool = True


KILL = Ability("kill", (Effect.KILL,))
SHOOT = Ability("shoot", (Effect.KILL,))
VEST = Ability("vest", (Effect.VEST,), takes_target=False)


@dataclass(frozen=True)
class Role:
    name: str
    ability: Ability | None = None
    faction: str = TOWN
    town_only: bool = False
    channel: str | None = None
    has_gun: bool = False
    vanilla: bool = False
    for_joat: bool = False

    @property
    def key(self) -> str:
        """How a setup spells it."""
        return self.name.lower()


def _does(verb: str, *effects: Effect) -> Ability:
    return Ability(verb, effects)


_ROWS = (
    Role("Townie", vanilla=True),
    Role("Cop", _does("investigate", Effect.INVESTIGATE), has_gun=True, for_joat=True),
    Role("Doctor", _does("protect", Effect.PROTECT), for_joat=True),
    Role("Vigilante", SHOOT, has_gun=True, for_joat=True),
    Role("Roleblocker", _does("block", Effect.BLOCK), for_joat=True),
    Role("Jailkeeper", _does("jail", Effect.BLOCK, Effect.PROTECT), for_joat=True),
    Role("Tracker", _does("track", Effect.INVESTIGATE), for_joat=True),
    Role("Watcher", _does("watch", Effect.INVESTIGATE), for_joat=True),
    Role("Gunsmith", _does("guncheck", Effect.INVESTIGATE), for_joat=True),
    Role("Role Cop", _does("rolecop", Effect.INVESTIGATE), for_joat=True),
    Role("Hider", _does("hide", Effect.HIDE), for_joat=True),
    Role("Bodyguard", _does("guard", Effect.GUARD), has_gun=True, for_joat=True),
    Role("Neighborizer", _does("neighborize", Effect.NEIGHBORIZE), channel="neighbors"),
    Role("JOAT"),
    Role("Bulletproof"),
    Role("Innocent Child", town_only=True),
    Role("Mason", town_only=True, channel="masons"),
    Role("Miller", town_only=True, has_gun=True),
    Role("Neighbor", channel="neighbors"),
    Role("Double Voter"),
    Role("Goon", faction=MAFIA, vanilla=True),
    Role("Godfather", faction=MAFIA),
    Role("Framer", _does("frame", Effect.FRAME), faction=MAFIA, for_joat=True),
    Role("Traitor", faction=MAFIA),
    Role("Serial Killer", faction=SERIAL_KILLER),
)

ROLES = {role.key: role for role in _ROWS}
ABILITIES = {a.verb: a for a in (KILL, VEST, *(role.ability for role in _ROWS)) if a}


@dataclass(frozen=True)
class Seat:
    """A role as a setup deals it, spelt as there. Nothing in it changes during a game."""

    role: str
    faction: str
    shots: int | None = None
    activated: bool = False
    abilities: tuple[str, ...] = ()
    group: str | None = None
    vests: int = 0
    immune: tuple[str, ...] = ()

    @cached_property
    def uses(self) -> dict[str, int | None]:
        """The verbs of its own night orders, and how often each works; None is every night."""
        if self.role == "bulletproof":
            return {VEST.verb: self.shots} if self.activated else {}
        if self.role == "joat":
            return {a.verb: 1 for key in self.abilities if (a := ROLES[key].ability)}
        ability = ROLES[self.role].ability
        return {ability.verb: self.shots} if ability else {}

    @property
    def passive_vests(self) -> int:
        worn = self.role == "bulletproof" and not self.activated
        return self.vests + ((self.shots or 0) if worn else 0)

    @property
    def unkillable(self) -> bool:
        return "kills" in self.immune or (self.role == "bulletproof" and self.shots is None)

    @property
    def is_town(self) -> bool:
        return self.faction == TOWN

    @property
    def team(self) -> str | None:
        """Its scum team, which is also that team's channel. A Serial Killer has neither."""
        return None if self.faction in (TOWN, SERIAL_KILLER) else self.faction

    @property
    def circle(self) -> str | None:
        """The channel of Masons or Neighbors that it begins in."""
        return self.group or ROLES[self.role].channel

    @property
    def role_name(self) -> str:
        """Without faction or shots; a JOAT's includes its abilities."""
        listed = ", ".join(ROLES[key].name for key in self.abilities)
        return f"{ROLES[self.role].name} ({listed})" if listed else ROLES[self.role].name

    @property
    def title(self) -> str:
        """Such as `Cop`, `1-shot Vigilante` or `Mafia Roleblocker`."""
        words = (
            self.shots and f"{self.shots}-shot",
            self.activated and "Activated",
            self.team and self.team.title(),
            self.role_name,
        )
        return " ".join(word for word in words if word)
