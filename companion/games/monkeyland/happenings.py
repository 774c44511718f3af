"""Monkeyland's public events. None names a monkey, or the list would do the remembering."""

from collections.abc import Iterator

from companion.core.offers import Action
from companion.games.monkeyland.rules.state import Monkeyland
from companion.session.happenings import Happening


def happenings(before: Monkeyland, action: Action, after: Monkeyland) -> Iterator[Happening]:
    if after.moves > before.moves:
        seat, source, target, hit, slip, _seen_ago = after.sightings[-1].leap
        player = after.roster.names[seat]
        yield {"event": "move", "player": player, "from": source, "to": target, "hit": hit}
        if slip and after.terms.crocodile:
            yield {"event": "slip", "left": after.slips_left}
    if after.storms != before.storms:
        yield {"event": "storm", "lianas": [*after.storms[-1].lianas]}
    for token in after.face_up:
        if token not in before.face_up:
            yield {"event": "treat", "fruit": after.fruit_on(token)}


HAPPENINGS = happenings
