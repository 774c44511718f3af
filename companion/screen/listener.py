"""What the voice would say in a match, with no screen and no voice."""

from dataclasses import replace

from companion.core.clock import SECOND
from companion.core.words import language_in, speaking
from companion.screen.announcer import Teller
from companion.screen.host import speech
from companion.screen.lines import Talk
from companion.screen.motion import Motion
from companion.screen.play import SCREENS
from companion.screen.presentation import Situation, present
from companion.session.view import Link, View

_FRAME = SECOND // 10


class Listener:
    """It hears every show and animation to its end, so the players' pace makes no difference."""

    def __init__(self) -> None:
        self.heard: list[str] = []
        self._link: Link | None = None
        self._teller, self._motion = Teller(), Motion()
        # Its own time, which runs only while something moves on the screen.
        self._now = 0
        self._reveal_at = 0

    def follow(self, link: Link) -> None:
        """Call this again whenever the table may have a new session, as after a power cut."""
        if link is not self._link:
            self._link = link
            link.on_view(lambda view: self._hear(view, link.clock.now))
            self._hear(link.view, link.clock.now)

    def _hear(self, view: View, now: int) -> None:
        if (match := view.match) is None:
            return
        show = view.until_reveal(now) if match.reveal_at != self._reveal_at else 0
        self._reveal_at = match.reveal_at
        with speaking(language_in(view.settings)):
            while self._hear_frame(Situation(view, match, now, until_reveal=show)) or show:
                self._now += _FRAME
                show = max(0, show - _FRAME)

    def _hear_frame(self, situation: Situation[object]) -> bool:
        """Returns whether an animation is still running."""
        screen = SCREENS[situation.match.game]
        progress = {
            name: min(1, self._motion.age(name, value, self._now) / seconds)
            for name, (value, seconds) in screen.animations(situation).items()
        }
        situation = replace(situation, progress=progress)
        said = speech(situation, present(situation, screen.present))
        if situation.match.paused:
            said = said._replace(lines=())
        self.heard += self._teller.tell(situation.view, said, Talk.HOST).words
        return any(share < 1 for share in progress.values())
