"""The buttons on the settings' Table page, which has room for twelve."""

from collections.abc import Iterator

from companion.core.words import _
from companion.screen import Frame, Go, Open
from companion.screen.scenes.connect import connect
from companion.screen.scenes.doctor import open_doctor
from companion.screen.scenes.enrolment import TagsScene
from companion.screen.scenes.learning import LearningScene
from companion.screen.scenes.leaving import TerminalScene
from companion.screen.scenes.lost_pieces import LostPiecesScene
from companion.screen.widgets import Item
from companion.session.inside.moments import LookInside


def table_tools(frame: Frame) -> Iterator[Item]:
    if finder := frame.machine.finder:
        yield Item("connect", _("Connect a reader"), "unplugged", connect(finder, pad=False))
        if finder.can_add_pad:
            yield Item("add-pad", _("Add a second reader"), "icon-plus", connect(finder, pad=True))
    yield Item("learn", _("Bell and buttons"), "bell", Open(LearningScene()))
    yield Item("doctor", _("Doctor"), "reader", open_doctor())
    if not frame.view.simulated:
        yield Item("tags", _("Tags"), "icon-wrench", Open(TagsScene()))
    elif rehearse := frame.machine.rehearse:
        yield Item("rehearse", _("Rehearse the real table"), "hand", (rehearse, Go.QUIT))
    yield Item("inside", _("Inside view"), "tag", LookInside(frame.view.inside is None))
    if frame.view.retired:
        yield Item("lost-pieces", _("Lost pieces"), "icon-plus", Open(LostPiecesScene()))
    if frame.machine.kiosk:
        yield Item("terminal", _("Terminal"), "icon-screen", Open(TerminalScene()))
