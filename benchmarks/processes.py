"""Starting and stopping the processes under test, and asking Linux what they use."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.figures import check

ROOT = Path(__file__).parent.parent
LOOPBACK = "127.0.0.1"
PATIENCE = 120

Command = Sequence[str | Path]


def run(*command: str | Path) -> str:
    """What it printed."""
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    check(done.returncode == 0, f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}")
    return done.stdout


@contextmanager
def serving(command: Command, port: int, log: Path) -> Iterator[int]:
    """Yields the server's process id once it listens."""
    with log.open("w") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output, cwd=ROOT, process_group=0)
    try:
        wait_until(lambda: server.poll() is not None or listens(port), "the server", pause=0.05)
        check(server.poll() is None, f"{command[0]} stopped:\n{log.read_text()[-2000:]}")
        yield server.pid
    finally:
        server.terminate()
        with suppress(subprocess.TimeoutExpired):
            server.wait(20)
        # The group holds that server and its children alone.
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def wait_until(is_done: Callable[[], object], what: str, pause: float = 0.001) -> None:
    give_up = time.monotonic() + PATIENCE
    while not is_done():
        check(time.monotonic() < give_up, f"waited {PATIENCE} s for {what}")
        time.sleep(pause)


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as holder:
        return int(holder.getsockname()[1])


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def family(pid: int) -> list[int]:
    """The process and its children."""
    members = [pid]
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                members.append(int(stat.parent.name))
    return members


def megabytes(pid: int) -> float:
    """The proportional set size (PSS) of the process and its children."""
    rollups = (Path(f"/proc/{member}/smaps_rollup").read_text() for member in family(pid))
    return sum(int(rollup.partition("\nPss:")[2].split()[0]) for rollup in rollups) * 1024 / 1e6


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
