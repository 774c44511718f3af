"""On a busy computer, plain polls go by before the chip tests begin."""

from companion.doctor.examination import Examination
from companion.sensing.signals import SLOT, ChipTest, Poll, Status
from companion.simulator.backends.base import table_with


def test_a_dead_reader_is_never_ready_with_nothing_found():
    examination, fault = Examination(table_with((SLOT,), "spi")), Poll(0, SLOT, Status.FAULT)
    verdicts = set()
    for signal in [fault] * 3 + [ChipTest(0, SLOT, 0, False), fault] * 25:
        examination.note(signal)
        if (checkup := examination.checkup).ready:
            verdicts.add(tuple(finding.trouble for finding in checkup.findings))
    assert verdicts == {("The main reader does not answer.",)}
