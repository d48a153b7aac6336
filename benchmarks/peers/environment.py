"""The peers' own virtual environment, made on first use."""

import shutil
import sys
from pathlib import Path

from benchmarks.processes import ROOT, run

_FOLDER = ROOT / ".venv-peers"
_WANTED = Path(__file__).with_name("requirements.txt")
_INSTALLED = _FOLDER / _WANTED.name


def program(name: str) -> Path:
    if not _INSTALLED.exists() or _INSTALLED.read_text() != _WANTED.read_text():
        print(f"Installing the peers in {_FOLDER.name}...", file=sys.stderr)
        run(sys.executable, "-m", "venv", _FOLDER)
        run(_FOLDER / "bin" / "python", "-m", "pip", "install", "--requirement", _WANTED)
        shutil.copy(_WANTED, _INSTALLED)
    return _FOLDER / "bin" / name
