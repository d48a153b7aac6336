"""A bare aiosmtpd in a process of its own. It counts mail and discards it."""

import asyncio
import multiprocessing
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_double, c_long

from aiosmtpd.smtp import SMTP, Envelope, Session

from benchmarks.figures import check
from benchmarks.processes import LOOPBACK, free_port, listens, wait_until


class Sink:
    """A delivery is one recipient of a mail that holds `mark`."""

    def __init__(self, mark: str) -> None:
        self.port = free_port()
        self._mark = mark.encode()
        self._deliveries = multiprocessing.RawValue(c_long)
        self._last_at = multiprocessing.RawValue(c_double)

    @property
    def deliveries(self) -> int:
        return int(self._deliveries.value)

    def wait_for(self, deliveries: int) -> float:
        """When the last of them came, by the monotonic clock that all processes share."""
        wait_until(lambda: self.deliveries >= deliveries, f"{deliveries} deliveries")
        check(self.deliveries == deliveries, f"{self.deliveries} deliveries, not {deliveries}")
        return float(self._last_at.value)

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        if self._mark in (envelope.original_content or b""):
            self._last_at.value = time.monotonic()
            self._deliveries.value += len(envelope.rcpt_tos)
        return "250 OK"

    def serve(self) -> None:
        loop = asyncio.new_event_loop()
        listening = loop.create_server(
            lambda: SMTP(self, hostname="example.org", loop=loop), LOOPBACK, self.port
        )
        loop.run_until_complete(listening)
        loop.run_forever()


@contextmanager
def running_sink(mark: str) -> Iterator[Sink]:
    sink = Sink(mark)
    process = multiprocessing.get_context("spawn").Process(target=sink.serve, daemon=True)
    process.start()
    try:
        wait_until(lambda: listens(sink.port), "aiosmtpd", pause=0.05)
        yield sink
    finally:
        process.terminate()
        process.join()
