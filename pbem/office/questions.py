"""From a player to the moderators. One who plays gets only what was knowingly sent to them."""

from pbem.letters.compose import Note
from pbem.office import reports
from pbem.office.context import Request
from pbem.office.scrubbing import scrub
from pbem.reading.commands import Command
from pbem.records import Passage


def ask(request: Request, command: Command) -> None:
    if command.body.strip():
        pass_on(request, command.body, asked=True)
    else:
        request.refuse("private.empty_question")


def pass_on(request: Request, text: str, *, asked: bool) -> None:
    passages = [Passage(scrub(text, request.game.people))]
    note = Note("reports.question", name=request.person.name, passages=passages)
    if reports.tell_moderators(request.table, note, secret=not asked):
        request.say("private.passed_on", asked=asked)
    else:
        request.refuse("private.not_passed_on", passages=passages)


def replace_me(request: Request, _command: Command) -> None:
    state = request.game.state
    if not state.is_running or request.seat not in state.alive:
        request.refuse("private.not_in_play")
    elif reports.tell_moderators(
        request.table, Note("reports.replace_me", name=request.person.name)
    ):
        request.say("private.replacement_asked")
    else:
        request.refuse("private.not_passed_on", passages=[])
