"""What the figures were measured on."""

import os
import platform
import re
import sqlite3
import time
from pathlib import Path
from statistics import median


def describe(scratch: Path) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{os.cpu_count()} cores of {model[1] if model else platform.machine()},"
        f" Python {platform.python_version()}, SQLite {sqlite3.sqlite_version},"
        f" {1000 * _seconds_to_sync(scratch):.2f} ms to sync a write,"
        f" load {os.getloadavg()[0]:.1f} at the start"
    )


def _seconds_to_sync(scratch: Path) -> float:
    times = []
    with (scratch / "synced").open("wb", buffering=0) as file:
        for _ in range(51):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return median(times)
