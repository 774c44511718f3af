"""Which tags the Inside view may name. Moments are censored as they are shown, not as recorded."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from companion.core.match import Match
from companion.sensing.detail import Exchange
from companion.sensing.signals import SLOT
from companion.session.inside.moments import Moment

# A frame's first bytes say which question it is, and are the same for every tag.
_COMMAND_BYTES = 2


def censored(moment: Moment, tags: Mapping[str, str], match: Match[Any] | None) -> Moment:
    if moment.uid and _is_harmless(moment.uid, moment.source, tags, match):
        return replace(moment, piece=tags.get(moment.uid))
    # Even a damaged reply, or two at once, holds most of a UID.
    exchanges = moment.exchanges and tuple(
        Exchange(exchange.sent[:_COMMAND_BYTES], exchange.heard) for exchange in moment.exchanges
    )
    return replace(moment, uid=None, exchanges=exchanges)


def _is_harmless(uid: str, reader: str, tags: Mapping[str, str], match: Match[Any] | None) -> bool:
    if match is None or match.state.winners:
        # A monkey on a liana may already be seated for the next round.
        return reader == SLOT or uid not in tags
    # While any piece lacks a tag, an unknown one may be on that piece.
    pieces = match.header.game.pieces(match.header.contents)
    return uid not in tags and set(pieces) <= set(tags.values())
