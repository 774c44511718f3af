"""From the portable code's answers to the signals that sensing takes."""

from companion.sensing.signals import Poll, Status

_TAG = Status.TAG
_STATUSES = {status.value: status for status in Status}


def to_poll(at: int, reader: str, answer: str) -> Poll:
    status = _STATUSES.get(answer)
    return Poll(at, reader, status) if status else Poll(at, reader, _TAG, answer)
