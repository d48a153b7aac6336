import json
import tomllib

import pbem
from tests.cli.running import pbem_command
from tests.trials.test_scenario import FILES

GAME = """
script = ["Tom: Kill: Max", "end", "Max: Kill: Tom", "end"]
[players]
Max = "goon"
Tom = "townie"
"[red]Uma" = "townie"
"""


def scenario(tmp_path, text):
    path = tmp_path / "game.toml"
    path.write_text(text)
    return path


def test_json_is_what_the_api_returns_a_line_for_each_file(tmp_path):
    run = pbem_command(tmp_path, "play", *FILES, "--json")
    assert run.returncode == 0
    returned = [pbem.play(tomllib.loads(path.read_text("utf-8"))) for path in FILES]
    assert [json.loads(line) for line in run.stdout.splitlines()] == returned


def test_the_nights_the_refusals_and_the_end_are_explained(tmp_path):
    run = pbem_command(tmp_path, "play", scenario(tmp_path, GAME))
    assert run.returncode == 0
    for told in (
        "Night 1\n  Orders\n",
        "Tom (Townie) was killed.",
        "Refused 'Tom: Kill: Max': it is not Night.",
        "a win for mafia (rule V4)",
        "Alive: Max, [red]Uma",
    ):
        assert told in run.stdout


def test_an_unmet_expectation_exits_1_and_leaves_the_json_whole(tmp_path):
    run = pbem_command(tmp_path, "play", scenario(tmp_path, f"{GAME}[expect]\ndead = []"), "--json")
    assert (run.returncode, json.loads(run.stdout)["dead"]) == (1, ["Tom"])
    assert 'game.toml: expected dead = [], but found ["Tom"]' in run.stderr


def test_a_bad_file_exits_2_with_one_line_before_anything_is_played(tmp_path):
    run = pbem_command(tmp_path, "play", FILES[0], scenario(tmp_path, GAME.replace("goon", "gon")))
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert "game.toml: players, Max: 'gon' is not a role" in run.stderr
