"""Lasting trouble with the readers, in words for the players."""

from companion.core.words import _
from companion.referee.readers import place_name
from companion.sensing.reader_state import Health
from companion.sensing.sensor import Sensor


def reader_warnings(sensor: Sensor) -> list[str]:
    """Readers that are down are listed apart, as faults."""
    garbling = [
        _("The tag on {place} cannot be read. Move it a little, away from metal.").format(
            place=place_name(reader)
        )
        for reader in sensor.readers_that_are(Health.GARBLING)
    ]
    return garbling + [
        _("The readers of {one} and {other} hear the same tag. Lower the gain.").format(
            one=place_name(listener), other=place_name(source)
        )
        for listener, source in sensor.overhearing.items()
    ]
