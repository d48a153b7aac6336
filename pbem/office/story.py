"""A host's story text. It is chosen and filled in from public facts alone (C6)."""

import re

from pbem.letters.compose import Note
from pbem.records import Game
from pbem.views import DeathView

MOMENTS = ("opening", "lynch", "death", "ending")


def told(game: Game, moment: str, death: DeathView | None = None) -> list[Note]:
    """Several texts for one moment take turns."""
    texts = game.options.story.get(moment)
    if not texts:
        return []
    if death is None:
        return [Note("phase.story", text="\n\n".join(texts))]
    alike = [game.names[seat] for seat, cause in game.state.deaths.items() if cause == death.cause]
    text = texts[alike.index(death.name) % len(texts)]
    filled = re.sub(r"\{(name|role)\}", lambda blank: getattr(death, blank[1]), text)
    return [Note("phase.story", text=filled)]
