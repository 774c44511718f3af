"""The team game on the screen: the moves so far, and the best to beat."""

from companion.art.colours import CREAM, GOLD, SHADE
from companion.core.words import _, ngettext
from companion.games.monkeyland.board_view import MonkeylandBoard
from companion.screen import Box
from companion.screen.play import Play


def draw_moves(play: Play[MonkeylandBoard], area: Box) -> None:
    canvas, best = play.frame.canvas, play.frame.view.moves_to_beat
    canvas.panel(area, SHADE)
    counts = [("monkey-jump", play.match.board.game.moves, CREAM)]
    counts += [("crown", best, GOLD)] if best else []
    for (picture, moves, colour), box in zip(
        counts, area.inset(10, 6).columns(len(counts), 8, widest=160), strict=True
    ):
        icon, figure = box.cut_left(60, 2)
        canvas.picture(picture, icon)
        canvas.text(str(moves), figure, 50, colour)


def announce_team(play: Play[MonkeylandBoard]) -> None:
    moves, best = play.match.board.game.moves, play.frame.view.moves_to_beat
    words = ngettext("Together, in {count} move!", "Together, in {count} moves!", moves)
    if play.match.roster.ended_early:
        words = _("Well played, everybody!")
    elif best and moves < best:
        words += " " + _("That is a new best!")
    elif best:
        words += " " + _("Your best is {best}.")
    play.headline = words.format(count=moves, best=best)
    play.prompt = play.prompt and play.headline
