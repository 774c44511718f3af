"""Monkeyland's public events. None names a monkey, or the list would do the remembering."""

from collections.abc import Iterator

from companion.core.offers import Action
from companion.games.monkeyland.rules.state import Monkeyland
from companion.session.happenings import Happening


def happenings(before: Monkeyland, action: Action, after: Monkeyland) -> Iterator[Happening]:
    if after.moves > before.moves:
        seat, source, target, hit = after.sightings[-1].leap
        player = after.roster.names[seat]
        yield {"event": "move", "player": player, "from": source, "to": target, "hit": hit}
    if after.treat and (after.face_up != before.face_up or after.won != before.won):
        yield {"event": "treat", "fruit": after.treat}


HAPPENINGS = happenings
