from pbem.game.deal import proof_lines
from tests.cli.running import pbem_command
from tests.game.test_deal import HASH, NAMES, SEED, SETUP
from tests.trials.test_proof import TEXT, mail


def verify(tmp_path, text):
    path = tmp_path / "last.eml"
    path.write_bytes(bytes(mail(text, cte="quoted-printable")))
    return pbem_command(tmp_path, "verify", path)


def test_a_sound_proof_prints_the_roles_and_the_hash(tmp_path):
    run = verify(tmp_path, TEXT)
    assert run.returncode == 0
    assert "  Zoë: townie\n  D;ee: goon (mafia)\n" in run.stdout
    assert HASH in run.stdout


def test_a_changed_deal_exits_1(tmp_path):
    run = verify(tmp_path, TEXT.replace("Eve = townie", "Eve = cop"))
    assert run.returncode == 1
    assert "MISMATCH" in run.stdout
    assert "proof holds" not in run.stdout


def test_a_mail_without_a_proof_or_no_file_exits_2(tmp_path):
    for run in (
        verify(tmp_path, "Day 1 begins."),
        pbem_command(tmp_path, "verify", tmp_path / "x"),
    ):
        assert (run.returncode, run.stderr.count("\n")) == (2, 1)


def test_a_name_cannot_drive_the_terminal(tmp_path):
    run = verify(tmp_path, "\n".join(proof_lines(SETUP, ["\x07Ann", *NAMES[1:]], SEED)))
    assert "  ?Ann: cop" in run.stdout
