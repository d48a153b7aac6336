"""GNU Mailman 3 with one list, as it comes but for its folders and ports."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.hosting import Running
from benchmarks.peers.environment import program
from benchmarks.processes import LOOPBACK, free_port, run, serving

LIST = "village@example.org"

_CONFIG = """\
[mailman]
layout: here
site_owner: host@example.org

[paths.here]
var_dir: {folder}/var

[mta]
incoming: mailman.mta.null.NullMTA
lmtp_host: {host}
lmtp_port: {port}
smtp_host: {host}
smtp_port: {relay_port}

[webservice]
hostname: {host}
port: {rest_port}
"""


@contextmanager
def running_mailman(folder: Path, members: Sequence[str], relay_port: int) -> Iterator[Running]:
    config, roster, port = folder / "mailman.cfg", folder / "members.txt", free_port()
    config.write_text(
        _CONFIG.format(
            folder=folder, host=LOOPBACK, port=port, relay_port=relay_port, rest_port=free_port()
        )
    )
    roster.write_text("\n".join(members))
    as_root = ["--run-as-root"] if os.geteuid() == 0 else []
    run(program("mailman"), "-C", config, *as_root, "create", LIST)
    run(program("mailman"), "-C", config, *as_root, "addmembers", "--no-welcome-msg", roster, LIST)
    # `mailman start` would detach this same program, which would then not be ours to stop.
    with serving([program("master"), "-C", config], port, folder / "master.log") as pid:
        yield Running(pid, port, lmtp=True)
