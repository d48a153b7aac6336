import shutil

from tests.cli.running import pbem_command
from tests.server.hosted import Hosted


def test_a_backup_of_a_running_game_can_be_restored_and_played_on(tmp_path):
    home, copy = tmp_path / "home", tmp_path / "copy.db"
    with Hosted(home) as hosted:
        hosted.new_game()
        hosted.say("Alice", "Before")
        assert pbem_command(home, "backup", copy).returncode == 0
        hosted.say("Bob", "After")
        hosted.stop()
        for file in home.glob("pbem.db*"):
            file.unlink()
        shutil.copy(copy, home / "pbem.db")
        hosted.start()
        hosted.say("Carol", "Restored")
        assert hosted.posts() == ["Before", "Restored"]


def test_a_home_without_a_database_is_named(tmp_path):
    done = pbem_command(tmp_path / "typo", "backup", tmp_path / "copy.db")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "typo" in done.stderr
