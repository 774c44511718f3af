"""Says that the table has come back from a bug, until play goes on."""

from dataclasses import replace

from companion.core.words import _
from companion.session.activity import Activity
from companion.session.view import View


class RestartNotice(Activity):
    def __init__(self) -> None:
        self._is_news = True

    def show(self, view: View) -> View:
        if view.match and not view.match.paused:
            self._is_news = False
        if not self._is_news:
            return view
        notice = _("Something went wrong, so the game has started again. Your match is saved.")
        return replace(view, warnings=(notice, *view.warnings))
