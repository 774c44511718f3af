"""The album: tonight's tally, the past matches and the players."""

from collections.abc import Collection, Sequence
from functools import partial

from companion.art import BADGES
from companion.art.badges import with_badges
from companion.art.colours import CREAM, GOLD, INK, LEAF, LIME, RED, WOOD
from companion.classroom.review import REVIEWS
from companion.core.registry import GAMES
from companion.core.words import _, ngettext
from companion.screen import LEFT, Box, Control, Frame, Go, Machine, Open, Reaction, Scene, Text
from companion.screen.scenes.leaving import ask
from companion.screen.scenes.review import review_scene
from companion.screen.scenes.unfinished import UnfinishedScene, match_row
from companion.screen.widgets import (
    BAR,
    GAP,
    Item,
    Pager,
    badge,
    button,
    button_row,
    crown,
    newer_and_older,
    number,
    title_bar,
)
from companion.session.album.pages import (
    MATCHES_A_PAGE,
    AlbumView,
    Best,
    Browse,
    CloseAlbum,
    Forget,
    LookBack,
    PastMatch,
    Section,
    Standing,
)
from companion.session.view import View


class AlbumScene(Scene):
    """Send `Browse` with it."""

    def __init__(self) -> None:
        self._players_pager = Pager(8)
        # The match whose review has been asked for, and has not yet come.
        self._awaited: PastMatch | None = None

    def follow(self, view: View, machine: Machine) -> Reaction:
        album, match = view.album, self._awaited
        if not (album and match and album.review and album.reviewed == match.id):
            return None
        self._awaited = None
        return Open(review_scene(album.review, with_badges(match.players)))

    def draw(self, frame: Frame, area: Box) -> None:
        tabs = area.cut_top(BAR)[0].cut_left(BAR, GAP)[1].inset(0, 4)
        footer, area = title_bar(frame, area, "", (CloseAlbum(), Go.BACK)).cut_bottom(72, GAP)
        if (album := frame.view.album) is None:
            return
        self._tabs(frame, album.section, tabs)
        if album.notice:
            strip, area = area.cut_bottom(44, 6)
            frame.canvas.panel(strip, RED)
            frame.canvas.text(album.notice, strip.inset(GAP, 2), Text.NOTE, CREAM)
        show = self._matches if album.section is Section.MATCHES else self._players
        items = show(frame, album, area)
        if not (album.matches or album.standings):
            _empty(frame, area)
        if frame.view.unfinished:
            items.append(Item("unfinished", _("Unfinished"), "icon-clock", Open(UnfinishedScene())))
        button_row(frame, items, footer)

    def _tabs(self, frame: Frame, shown: Section, area: Box) -> None:
        labels = _("Tonight"), _("Matches"), _("Players")
        for section, label, box in zip(Section, labels, area.columns(3, GAP), strict=True):
            reaction = partial(self._browse, section)
            button(frame, Control(section, box, reaction, default=section is shown), label)

    def _matches(self, frame: Frame, album: AlbumView, area: Box) -> list[Item]:
        for match, row in zip(album.matches, area.rows(MATCHES_A_PAGE, GAP), strict=False):
            spot = match_row(frame, match, row, 280, match.winners)
            if match.game in REVIEWS:
                control = Control(f"review-{match.id}", spot, partial(self._look_back, match))
                button(frame, control, _("Review"), "icon-eye", LEAF)
        return newer_and_older(album.page, album.has_older, partial(self._browse, album.section))

    def _players(self, frame: Frame, album: AlbumView, area: Box) -> list[Item]:
        everybody = album.standings
        places = self._players_pager.places(len(everybody))
        shown = _with_badges([everybody[place] for place in places])
        tiles = area.tiles(len(shown), 1.1, GAP, tallest=340)
        for place, standing, tile in zip(places, shown, tiles, strict=True):
            if album.section is Section.PLAYERS:
                scene = Open(AlbumPlayerScene(standing))
                frame.add(Control(f"player-{place}", tile, scene))
            leads = album.section is Section.TONIGHT and standing.wins == everybody[0].wins
            _standing(frame, standing, tile, leads)
        return self._players_pager.more(_("More players"), len(everybody))

    def _browse(self, section: Section, page: int = 0) -> Reaction:
        self._players_pager.turn_to(0)
        self._awaited = None
        return Browse(section, page)

    def _look_back(self, match: PastMatch) -> Reaction:
        self._awaited = match
        return LookBack(match.id)


def _with_badges(standings: Sequence[Standing]) -> list[Standing]:
    """Here two people may wear the same one, as each has chosen it."""
    players = with_badges([standing.player for standing in standings])
    return [
        each if each.player.badge in BADGES else each._replace(player=player)
        for each, player in zip(standings, players, strict=True)
    ]


def _standing(frame: Frame, standing: Standing, box: Box, leads: bool) -> None:
    frame.canvas.plaque(box)
    both = standing.played and standing.together
    words, portrait = box.inset(10).cut_bottom(114 if both else 84, 2)
    name, wins = words.cut_top(46)
    disc = portrait.cut_top(portrait.h * 0.2)[1].shaped()
    badge(frame, standing.player, disc)
    if leads and standing.wins:
        crown(frame, disc)
    if standing.wins:
        number(frame, standing.wins, Box.around(disc.at(1.1, 0.7), disc.h * 0.6), GOLD)
    if standing.together:
        number(frame, standing.together, Box.around(disc.at(-0.1, 0.7), disc.h * 0.6), LIME)
    frame.canvas.text(standing.player.name, name, Text.LABEL)
    draw_wins(frame, standing, wins, Text.SMALL)


def _empty(frame: Frame, area: Box) -> None:
    panel = Box.around(area.centre, 760, min(area.h, 400))
    frame.canvas.plaque(panel, radius=34)
    words, picture = panel.inset(30).cut_bottom(110)
    frame.canvas.picture("monkey-happy", picture)
    frame.canvas.text(_("Play a match to its end, and it will be here."), words, Text.LABEL)


def draw_wins(frame: Frame, standing: Standing, box: Box, size: float) -> None:
    won = _("Won: {wins} of {played}").format(wins=standing.wins, played=standing.played)
    together = _("Team games: {count}").format(count=standing.together)
    lines = [together] if standing.together else []
    if standing.played:
        lines.insert(0, won)
    for line, row in zip(lines, box.rows(len(lines), 0), strict=True):
        frame.canvas.text(line, row, size)


class AlbumPlayerScene(Scene):
    def __init__(self, standing: Standing) -> None:
        self._standing = standing
        self._pager = Pager(3)

    def draw(self, frame: Frame, area: Box) -> None:
        player, bests = self._standing.player, self._standing.bests
        footer, area = title_bar(frame, area, player.name).cut_bottom(72, GAP)
        if self._standing.stickers:
            strip, area = area.cut_bottom(116, GAP)
            _stickers(frame, self._standing.stickers, strip)
        card, area = area.cut_left(330, GAP) if bests else (area.shaped(0.8), area)
        frame.canvas.plaque(card)
        wins, portrait = card.inset(24).cut_bottom(110)
        badge(frame, player, portrait)
        draw_wins(frame, self._standing, wins, Text.PROMPT)
        rows = area.rows(self._pager.per_page, GAP)
        for place, row in zip(self._pager.places(len(bests)), rows, strict=False):
            _best(frame, bests[place], row)
        items = self._pager.more(_("More bests"), len(bests))
        items.append(Item("forget", _("Forget"), "icon-minus", Open(ForgetScene(player.name))))
        done, footer = footer.cut_right(220, 20)
        button_row(frame, items, footer)
        button(frame, Control("done", done, Go.BACK, default=True), _("Done"))


def _stickers(frame: Frame, won: Collection[str], strip: Box) -> None:
    """Those still to be won show faintly, where they will be stuck."""
    stickers = [each for game in GAMES.values() for each in game.ladder.stickers.values()]
    frame.canvas.plaque(strip)
    for sticker, tile in zip(stickers, strip.inset(GAP).tiles(len(stickers), gap=4), strict=True):
        frame.canvas.picture(sticker, tile, opacity=1 if sticker in won else 0.15)


class ForgetScene(Scene):
    def __init__(self, name: str) -> None:
        self._name = name

    def draw(self, frame: Frame, area: Box) -> None:
        question = _("Forget this player: {name}?").format(name=self._name)
        advice = _("The name is erased from every match, with its wins. This cannot be undone.")
        answer = Item("confirm", _("Forget"), "icon-minus", (Forget(self._name), Go.BACK, Go.BACK))
        ask(frame, area, question, advice, answer, keep=_("Keep the name"))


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
    frame.canvas.text(heading.format(game=_(best.game.title)), title, Text.LABEL, INK, LEFT)
    frame.canvas.text(_terms(best), terms, Text.SMALL, WOOD, LEFT)
    number(frame, best.figure, figure, GOLD)


def _terms(best: Best) -> str:
    """The number of players, the way to play, and the options that are not the line-up's own."""
    usual = best.game.menu_options
    terms = [ngettext("{count} player", "{count} players", best.seats).format(count=best.seats)]
    changed = {key for key, word in best.options.items() if word != usual.get(key)}
    terms += [_(way.title) for way in best.game.ways if changed & way.options.keys()]
    for option in best.game.options:
        if option.title and option.key in changed:
            terms.append(f"{_(option.title)}: {_(option.values[option.of(best.options)])}")
    return " · ".join(terms)
