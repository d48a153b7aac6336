"""The command line run inside the test's own process, which saves a second on each call."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

import pytest

from pbem.cli.main import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


class Terminal:
    def __init__(self, home):
        self.home = home

    def run(self, *arguments):
        out, err = io.StringIO(), io.StringIO()
        argv = ["pbem", *map(str, arguments)]
        with (
            mock.patch.object(sys, "argv", argv),
            mock.patch.dict("os.environ", PBEM_HOME=str(self.home)),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as stop,
        ):
            main()
        return Outcome(stop.value.code or 0, out.getvalue(), err.getvalue())

    def prints(self, *arguments):
        done = self.run(*arguments)
        assert (done.code, done.err) == (0, "")
        return done.out

    def status(self, *arguments):
        return json.loads(self.prints("status", *arguments, "--json"))

    def refuses(self, *arguments):
        """The one line that it says."""
        done = self.run(*arguments)
        assert (done.code, done.out, done.err.count("\n")) == (2, "", 1), done
        return done.err
