import json
import os
import pty
from contextlib import suppress

import pytest

from tests.cli.running import pbem_command


def test_json_counts_every_game_and_no_bar_goes_down_a_pipe(tmp_path):
    arguments = ("mountainous", "--players", 7, "--games", 2000, "--seed", 1, "--json")
    run = pbem_command(tmp_path, "simulate", *arguments)
    found = json.loads(run.stdout)
    assert found["games"] == sum(found["wins"].values()) == 2000
    low, high = found["intervals"]["town"]
    assert low < 8 / 35 < high
    assert run.stderr == ""


def test_a_terminal_gets_a_progress_bar_and_stdout_only_the_table(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = pty.openpty()
    run = pbem_command(tmp_path, "simulate", "f11", "--games", 50, stderr=theirs)
    os.close(theirs)
    shown = b""
    # Linux ends a closed terminal's output with an error, where others give end of file.
    with suppress(OSError):
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    assert b"Playing" in shown
    assert "95% interval\ntown " in run.stdout
    assert "Playing" not in run.stdout


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (("f11", "--games", 0), "give 1 or more"),
        (("f11", "--players", 7), "F11 is for 9 players, not 7"),
        (("f111",), "did you mean 'f11'"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, why, tmp_path):
    run = pbem_command(tmp_path, "simulate", *arguments)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert why in run.stderr
