from companion.devices.hub import HubBackend
from tests.devices.test_thread_failure import survives_a_bug


def test_a_bug_in_the_hubs_thread_shows_and_heals(pico, caplog):
    assert survives_a_bug(HubBackend(pico.table), caplog)
