"""Running the loop in real time, in a thread of its own, so that drawing never waits for disk."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.core.clock import SECOND
from companion.session.session import Session


def _seconds_to_sleep(session: Session, due: int | None) -> float | None:
    waits = (None if due is None else due - session.clock.now, session.inside.due_in)
    return min((wait / SECOND for wait in waits if wait is not None), default=None)


@contextmanager
def running(session: Session, advance: Callable[[int], int | None]) -> Iterator[None]:
    """`advance` does what is due by a given time, and says when it is next needed.

    What it raises is raised here, at the end. Whoever waits for the session must watch `failed`.
    """
    stopping = threading.Event()
    failures: list[BaseException] = []

    def loop() -> None:
        try:
            while not stopping.is_set():
                session.inbox.wake_up.clear()
                due = advance(session.clock.now)
                if not stopping.is_set():
                    session.inbox.wake_up.wait(_seconds_to_sleep(session, due))
            advance(session.clock.now)
        except BaseException as failure:
            failures.append(failure)
            session.failed = True

    thread = threading.Thread(target=loop, name="session", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        session.inbox.wake_up.set()
        thread.join()
        if failures:
            raise failures[0]
