"""Which seats, and which tables of seats, can be played."""

from collections.abc import Sequence

from pbem.addresses import parse_name
from pbem.errors import InputError
from pbem.game import victory
from pbem.game.events import Dealt, Rules
from pbem.game.roles import ROLES, SERIAL_KILLER, SHOOT, Seat
from pbem.game.state import State

IMMUNITIES = ("kills", "investigation", "blocks")
JOAT_ABILITIES = tuple(key for key, role in ROLES.items() if role.for_joat)
# Results count draws under this name, beside the factions' wins.
DRAW = "draw"


def default_seat(role_key: str) -> Seat:
    """A playable sample of any role."""
    abilities = ("cop", "doctor", "vigilante") if role_key == "joat" else ()
    return Seat(role_key, ROLES[role_key].faction, abilities=abilities)


def check_seat(seat: Seat) -> None:
    """Raises InputError with the reason when the seat's keys do not suit its role."""
    _check_faction(seat)
    _check_shots(seat)
    _check_abilities(seat)
    name = ROLES[seat.role].name
    if seat.activated and seat.role not in ("bulletproof", "innocent child"):
        raise InputError(f"activated is for a Bulletproof or an Innocent Child, not the {name}")
    if seat.group is not None:
        if not ROLES[seat.role].channel:
            raise InputError(f"group is for a Mason, Neighbor or Neighborizer, not the {name}")
        parse_name(seat.group, "group")
    _check_list("immune", seat.immune, IMMUNITIES)


def check_table(seats: Sequence[Seat], rules: Rules) -> None:
    """Raises InputError with the reason when these seats together make no game."""
    if all(seat.is_town for seat in seats):
        raise InputError('it has no scum: add a seat such as "goon"')
    teams = {seat.team for seat in seats if seat.team and seat.role != "traitor"}
    for seat in seats:
        if seat.team and seat.team not in teams:
            raise InputError(f"the Traitor has no team: add another seat of faction {seat.team!r}")
        if seat.circle in teams:
            raise InputError(f"{seat.circle!r} names both a scum team and a group: rename one")
    masonries = {seat.circle for seat in seats if seat.role == "mason"}
    if any(seat.circle in masonries and seat.role != "mason" for seat in seats):
        raise InputError("only Masons can be in a group of Masons: give the others their own group")
    if rules == "newbie":
        _check_newbie(seats, len(teams))
    if ending := victory.judge(State.fold([Dealt(tuple(seats), rules)])):
        verdict = "drawn" if ending.outcome == "draw" else f"won by {ending.factions[0]}"
        raise InputError(f"it is already {verdict} (rule {ending.rule}): add town players")


def _check_newbie(seats: Sequence[Seat], teams: int) -> None:
    fix = 'use rules = "standard"'
    for seat in seats:
        if seat.faction == SERIAL_KILLER or SHOOT.verb in seat.uses:
            raise InputError(f"newbie rules allow no other killer, such as the {seat.title}: {fix}")
    if teams > 1:
        raise InputError(f"newbie rules allow one scum team, not {teams}: {fix}")


def _check_faction(seat: Seat) -> None:
    role = ROLES[seat.role]
    if role.faction == SERIAL_KILLER:
        if seat.faction != SERIAL_KILLER:
            raise InputError("a Serial Killer is a faction of their own: leave out faction")
        return
    if parse_name(seat.faction, "faction") == DRAW:
        raise InputError(f"{DRAW!r} cannot name a faction: it would read as a drawn game")
    if role.town_only and not seat.is_town:
        raise InputError(f"the {role.name} is always town, never scum: leave out faction")
    if seat.is_town and role.faction != seat.faction:
        raise InputError(f"the {role.name} cannot be town: leave out faction, or name a scum team")


def _check_shots(seat: Seat) -> None:
    role = ROLES[seat.role]
    if seat.role == "bulletproof":
        if seat.activated and seat.shots is None:
            raise InputError("an activated Bulletproof needs shots: add shots = 1")
    elif seat.shots is not None and seat.role == "joat":
        raise InputError("a JOAT has one use of each ability: leave out shots")
    elif seat.shots is not None and not role.ability:
        raise InputError(f"the {role.name} has no night order of its own to limit: leave out shots")


def _check_abilities(seat: Seat) -> None:
    if seat.role == "joat" and not seat.abilities:
        raise InputError('a JOAT needs abilities, such as abilities = ["cop", "doctor"]')
    if seat.role != "joat" and seat.abilities:
        raise InputError(f"abilities is for a JOAT, not the {ROLES[seat.role].name}")
    _check_list("abilities", seat.abilities, JOAT_ABILITIES)


def _check_list(key: str, listed: Sequence[str], allowed: Sequence[str]) -> None:
    for place, item in enumerate(listed):
        if item not in allowed:
            raise InputError(f"{key} cannot hold {item!r}: choose from {', '.join(allowed)}")
        if item in listed[:place]:
            raise InputError(f"{item!r} is listed twice in {key}: list it once")
