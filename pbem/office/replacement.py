"""Handing a seat to a newcomer. Its votes and orders stand, since events name seats."""

from pbem.errors import InputError
from pbem.letters.compose import Note
from pbem.office import briefing, publishing, schedule, sending, signup
from pbem.office.context import Table
from pbem.reading.names import check_names
from pbem.reading.roster import Entrant
from pbem.records import Person


def replace(table: Table, leaver: Person, entrant: Entrant) -> None:
    game, options, seat = table.game, table.game.options, leaver.seat
    assert seat is not None
    signup.check_address(table, entrant.address)
    if game.person_at(entrant.address.lower()):
        raise InputError(f"{entrant.address} is already in {game.name}, and may know too much")
    others = {name: aliases for name, aliases in game.aliases.items() if name != leaver.name}
    if entrant.name in others:
        raise InputError(f"{game.name} already has a {entrant.name}: choose another name")
    aliases = [name for name in (*leaver.aliases, leaver.name) if name != entrant.name]
    check_names({**others, entrant.name: aliases})

    goodbye = Note("desk.replaced", name=game.name)
    sending.send_from_desk(table, leaver.address, "replaced", [goodbye])
    was_called = leaver.name
    newcomer = Person(entrant.name, entrant.address, options.timezone, options.delivery, seat)
    signup.unseat(table, leaver, heir=newcomer)
    if game.is_signing_up:
        signup.invite(table, newcomer)
        return
    newcomer.aliases = aliases
    schedule.start_clocks(game, newcomer, table.now)
    _brief(table, newcomer, seat, was_called)


def _brief(table: Table, newcomer: Person, seat: int, predecessor: str) -> None:
    game, state = table.game, table.game.state
    briefing.send_rules(table, newcomer)
    after = [*briefing.results(game, seat), *briefing.standing_orders(game, seat)]
    briefing.send_role(table, newcomer, Note("role.replacing", name=predecessor), after=after)
    for channel in state.channels_of(seat):
        briefing.send_history(table, newcomer, channel)
    notes = [Note("day.digest"), publishing.BUTTONS]
    publishing.catch_up(table, newcomer, "digest", notes, heading="history")
