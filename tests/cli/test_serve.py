import os
import signal
import socket

import pytest

from tests.cli.running import pbem_command
from tests.server.hosted import address_of
from tests.server.peers import until
from tests.server.process import Serving, write_config


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot send these signals")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_stops_cleanly_with_a_client_still_connected(tmp_path, stop):
    with (
        Serving(tmp_path) as server,
        socket.create_connection(("127.0.0.1", server.port)) as client,
    ):
        assert client.recv(3) == b"220"
        server.process.send_signal(stop)
        assert server.process.wait(30) == 0
    started, listening, stopped = server.log.read_text().splitlines()
    assert str(tmp_path) in started
    assert f"127.0.0.1:{server.port}" in listening
    assert stopped.endswith("Stopped.")


def test_it_delivers_for_a_game_opened_beside_it_and_refuses_a_twin(tmp_path):
    with Serving(tmp_path) as server:
        server.new_game()
        until(lambda: list((tmp_path / "mail" / address_of("Alice")).glob("new/*")))
        second = pbem_command(tmp_path, "serve")
    assert (second.returncode, second.stderr.count("\n")) == (2, 1)
    assert "already running" in second.stderr
    assert "alice" not in server.log.read_text().lower()


def test_it_does_not_start_without_its_password(tmp_path):
    write_config(tmp_path, mailbox={"host": "127.0.0.1", "password_env": "PBEM_UNSET"})
    done = pbem_command(tmp_path, "serve")
    assert done.returncode == 2
    assert "PBEM_UNSET" in done.stderr
