"""The demo's game: a real server on loopback, and players who take turns to mail it."""

import asyncio
import tomllib
from random import Random

import aiosmtplib

from pbem.archive.site import write_site
from pbem.catalog import find_setup
from pbem.config import Config, Listen
from pbem.demo.client import Client
from pbem.demo.narrator import Narrator
from pbem.demo.players import Phrasebook, Player
from pbem.home import Home
from pbem.office.office import Office
from pbem.office.options import parse_options
from pbem.office.signup import open_game
from pbem.reading.roster import Entrant
from pbem.resources import DATA
from pbem.server.maildirs import maildir_of
from pbem.server.server import Server
from pbem.templating import Templates

GAME = "demo"
HOST = "host@example.org"
ARCHIVE = "archive"
DAY, NIGHT = "2m", "3s"
# Seconds between the starts of two posts, so that a reader can follow.
PACE = 0.25


def address_of(name: str) -> str:
    return f"{name.lower()}@example.org"


class Demo:
    """`seed` fixes the deal and the players' whims."""

    def __init__(self, home: Home, narrator: Narrator, seed: int | None = None) -> None:
        self._home, self._narrator, self._seed = home, narrator, seed
        self._random = Random(seed)
        self._script = tomllib.loads((DATA / "demo.toml").read_text(encoding="utf-8"))
        say = Phrasebook(self._script["lines"], self._random)
        self.players = [self._player(name, say) for name in self._script["players"]]

    async def play(self, pace: float = PACE) -> None:
        async with Server(self._home, Config(listen=Listen(port=0))) as server:
            self._deal(server.office)
            self._narrator.open(server.office.store.games.read(GAME), server.port)
            while await self._is_running(server):
                for player in self._random.sample(self.players, len(self.players)):
                    if await self._is_running(server):
                        await self._give_turn(player, server, pace)
                await asyncio.sleep(0.05)
            history = server.office.store.history(GAME)
        write_site(history, self._home.path / ARCHIVE, Templates(self._home.templates))

    def _player(self, name: str, say: Phrasebook) -> Player:
        address = address_of(name)
        client = Client(name, address, maildir_of(self._home.maildirs, address))
        return Player(name, client, self._script["nicknames"], say, self._random.random())

    def _deal(self, office: Office) -> None:
        seed = None if self._seed is None else str(self._seed)
        options = parse_options({"day": DAY, "night": NIGHT, "seed": seed}, self._script["story"])
        roster = [Entrant(player.name, address_of(player.name)) for player in self.players]
        with office.work() as context:
            open_game(context, GAME, find_setup("f11", self._home), options, [HOST], roster)

    async def _is_running(self, server: Server) -> bool:
        state = server.office.store.games.read(GAME).state
        # Settling would also end a Night that is due, and that is left to the scheduler.
        if not state.is_night:
            await server.settle()
        self._narrator.follow(server.office.store.history(GAME))
        return state.is_running

    async def _give_turn(self, player: Player, server: Server, pace: float) -> None:
        next_turn = asyncio.get_running_loop().time() + pace
        posts = server.office.store.games.read(GAME).posts
        for mail in player.take_turn():
            await aiosmtplib.send(
                mail, hostname="127.0.0.1", port=server.port, local_hostname="example.org"
            )
            await server.settle()
        if server.office.store.games.read(GAME).posts > posts:
            await asyncio.sleep(next_turn - asyncio.get_running_loop().time())
