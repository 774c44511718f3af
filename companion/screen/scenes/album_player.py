"""One player's page in the album: their wins and bests, and a way to forget them."""

from functools import partial

from companion.art.colours import GOLD, INK, WOOD
from companion.core.words import _, ngettext
from companion.screen import LEFT, Box, Control, Frame, Go, Open, Reaction, Scene
from companion.screen.scenes.leaving import ask
from companion.screen.widgets import GAP, Item, badge, button, button_row, number, title_bar
from companion.session.album.pages import Best, Forget, Standing

_BESTS_A_PAGE = 3


def draw_wins(frame: Frame, standing: Standing, box: Box, size: float) -> None:
    won = _("Won: {wins} of {played}").format(wins=standing.wins, played=standing.played)
    together = _("Team games: {count}").format(count=standing.together)
    lines = [together] if standing.together else []
    if standing.played or not lines:
        lines.insert(0, won)
    for line, row in zip(lines, box.rows(len(lines), 0), strict=True):
        frame.canvas.text(line, row, size)


class AlbumPlayerScene(Scene):
    def __init__(self, standing: Standing) -> None:
        self._standing = standing
        self._first = 0

    def draw(self, frame: Frame, area: Box) -> None:
        player, bests = self._standing.player, self._standing.bests
        footer, area = title_bar(frame, area, player.name).cut_bottom(72, GAP)
        card, area = area.cut_left(330, GAP) if bests else (area.shaped(0.8), area)
        frame.canvas.plaque(card)
        wins, portrait = card.inset(24).cut_bottom(110)
        badge(frame, player, portrait)
        draw_wins(frame, self._standing, wins, 40)
        for best, row in zip(bests[self._first :], area.rows(_BESTS_A_PAGE, GAP), strict=False):
            _best(frame, best, row)
        items = [Item("forget", _("Forget"), "icon-minus", Open(ForgetScene(player.name)))]
        if len(bests) > _BESTS_A_PAGE:
            items.insert(0, Item("more", _("More bests"), "icon-right", self._turn))
        done, footer = footer.cut_right(220, 20)
        button_row(frame, items, footer)
        button(frame, Control("done", done, Go.BACK, default=True), _("Done"))

    def _turn(self) -> None:
        following = self._first + _BESTS_A_PAGE
        self._first = following if following < len(self._standing.bests) else 0


class ForgetScene(Scene):
    def __init__(self, name: str) -> None:
        self._name = name

    def draw(self, frame: Frame, area: Box) -> None:
        question = _("Forget this player: {name}?").format(name=self._name)
        advice = _("The name is erased from every match, with its wins. This cannot be undone.")
        answer = Item("confirm", _("Forget"), "icon-minus", partial(self._forget, frame))
        ask(frame, area, question, advice, answer, keep=_("Keep the name"))

    def _forget(self, frame: Frame) -> Reaction:
        """A phone that kept the name would bring it back to the next line-up."""
        for guest in frame.lobby.guests:
            if guest.name == self._name and frame.machine.phones:
                frame.machine.phones.free(guest.ticket)
        return Forget(self._name), Go.BACK, Go.BACK


def _best(frame: Frame, best: Best, box: Box) -> None:
    frame.canvas.plaque(box)
    cover, rest = box.inset(GAP, 8).cut_left(96, GAP)
    figure, rest = rest.cut_right(96, GAP)
    title, terms = rest.cut_top(52)
    if best.team:
        heading = _("{game}: fewest moves")
    else:
        heading = _("{game}: fewest points") if best.game.fewest_wins else _("{game}: best score")
    frame.canvas.picture(best.game.cover[0], cover)
    frame.canvas.text(heading.format(game=_(best.game.title)), title, 36, INK, LEFT)
    frame.canvas.text(_terms(best), terms, 26, WOOD, LEFT)
    number(frame, best.figure, figure, GOLD)


def _terms(best: Best) -> str:
    """The number of players, and the options that are not the line-up's own."""
    usual = best.game.menu_options
    terms = [ngettext("{count} player", "{count} players", best.seats).format(count=best.seats)]
    for option in best.game.options:
        if option.key in best.options and best.options[option.key] != usual.get(option.key):
            terms.append(f"{_(option.title)}: {_(option.values[option.of(best.options)])}")
    return " · ".join(terms)
