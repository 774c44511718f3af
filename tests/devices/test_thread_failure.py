"""A bug in a back end's thread shows as dead readers, is logged, and heals."""

import os
from contextlib import closing
from queue import Queue

import pytest

from companion.devices.pi import PiBackend
from companion.devices.table_file import TableFile
from companion.sensing.signals import Status
from tests.devices.pretend_pi import SELECT_PINS, become_a_pi

pytestmark = pytest.mark.slow


def survives_a_bug(backend, caplog):
    """Its listener raises once, in the back end's thread, while the readers are well."""
    queue, bugs = Queue(), []

    def report(signal):
        if bugs:
            raise bugs.pop()
        queue.put(signal)

    def wait_until_all(dead):
        waiting = {*backend.readers}
        for _ in range(5000):
            poll = queue.get(timeout=30)
            waiting -= {poll.reader} if (poll.status is Status.FAULT) == dead else set()
            if not waiting:
                return
        pytest.fail(f"{waiting} did not change")

    with closing(backend):
        backend.start(report)
        wait_until_all(dead=False)
        bugs.append(ZeroDivisionError("a bug"))
        wait_until_all(dead=True)
        wait_until_all(dead=False)
    return caplog.text.count("ZeroDivisionError: a bug") == 1


@pytest.mark.skipif(os.name != "posix", reason="the Pi back end needs POSIX")
def test_on_the_pi(tmp_path, monkeypatch, caplog):
    become_a_pi(tmp_path, monkeypatch)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert survives_a_bug(PiBackend(TableFile("spi", SELECT_PINS)), caplog)
