"""Runs the command line as a user does."""

import subprocess
import sys


def pbem_command(home, *arguments, stderr=subprocess.PIPE):
    command = [sys.executable, "-m", "pbem", *map(str, arguments), "--home", str(home)]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=stderr, text=True, timeout=120)
