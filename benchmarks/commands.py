"""What a host waits for in the shell, Python's start included."""

import compileall
import json
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, check
from benchmarks.games import ADDRESS, make_games, new_folder
from benchmarks.hosting import PBEM
from benchmarks.processes import ROOT, run


def _seconds(*arguments: str | Path, prints: str) -> float:
    began = time.monotonic()
    printed = run(*PBEM, *arguments)
    took = time.monotonic() - began
    check(prints in printed, f"pbem {arguments[0]} did not print {prints!r}")
    return took


def _hosts_home(scratch: Path, games: int, posts: int) -> Path:
    home = make_games(scratch, games, posts).home
    home.config.write_text(f'address = "{ADDRESS}"\n')
    return home.path


def startup(scratch: Path) -> Iterator[Figure]:
    # An installed copy has its bytecode, which a checkout may lack.
    compileall.compile_dir(ROOT / "pbem", quiet=1)
    took = median(_seconds("--help", prints="serve") for _ in range(7))
    yield Figure("`pbem --help`", " ms", 1000 * took)

    home = _hosts_home(scratch, games=1, posts=5000)
    took = median(_seconds("status", "--home", home, prints="game-0") for _ in range(7))
    yield Figure("`pbem status`, one game of 5,000 posts", " ms", 1000 * took)

    home = _hosts_home(scratch, games=1000, posts=5)
    took = median(_seconds("status", "--home", home, prints="game-999") for _ in range(3))
    yield Figure("`pbem status`, 1,000 games", " ms", 1000 * took)


def export(scratch: Path) -> Iterator[Figure]:
    home = make_games(scratch, games=1, posts=5000).home.path
    sites = [new_folder(scratch) for _ in range(3)]
    took = median(
        _seconds("export", "game-0", site, "--home", home, prints="Open") for site in sites
    )
    posts = json.loads((sites[0] / "game.json").read_bytes())["posts"]
    check(len(posts) == 5000, f"the archive has {len(posts)} posts")
    yield Figure("`pbem export`, 5,000 posts", " s", took)
    largest = max(page.stat().st_size for page in sites[0].rglob("*.html"))
    yield Figure("its largest page", " KB", largest / 1000)
