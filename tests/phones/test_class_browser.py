"""A class's round, in real Chromium."""

from contextlib import closing
from time import sleep

import pytest
from playwright.sync_api import expect

from companion.core.ballots import CloseVote
from companion.core.clock import SECOND
from companion.session.commands import Remember
from tests.phones.browsers import Party, button
from tests.phones.pupils import at_the_first_vote, until_a_vote
from tests.support.lessons import lesson

pytestmark = pytest.mark.slow


class School(Party):
    def __init__(self, browser, header):
        self.simulation = at_the_first_vote(header)
        super().__init__(browser, self.simulation.session, self._pass)

    def _pass(self, seconds):
        self.simulation.wait(round(seconds * SECOND))

    @property
    def vote(self):
        return self.session.view.vote

    def pupil(self, code=None, path="/class"):
        code = self.switch.lobby.class_code if code is None else code
        page = self.browser.new_context(
            viewport={"width": 320, "height": 568}, has_touch=True
        ).new_page()
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))
        page.goto(f"http://{self.address}{path}#{code}")
        return page

    def answer(self, page, choice, percent):
        before = len(self.vote.ballots)
        pick(page, choice, percent)
        self.until(lambda: len(self.vote.ballots) > before)
        expect(page.locator("#news")).to_contain_text("Your answer is in!")

    def do(self, command):
        self.session.send(command)
        self.wait(1)

    def follow_the_majority(self):
        vote = self.vote
        self.do(self.session.view.match.offers[vote.question.choices[vote.result.chosen].offer])

    def close(self):
        for context in self.browser.contexts:
            context.close()
        self.switch.close()
        assert not [line for line in self.complaints if "net::ERR_" not in line]


def pick(page, choice, percent):
    page.locator("#options button").nth(choice).tap()
    page.get_by_role("button", name=f"{percent}%", exact=True).tap()
    page.locator("#send").tap()


def sticking_out(page):
    """What is off the screen, cut off, or too small for a finger."""
    return page.evaluate(
        """() => [...document.querySelectorAll("#pupil :is(button, h1, h2)")].filter((each) => {
            const box = each.getBoundingClientRect();
            const small = each.tagName === "BUTTON" && Math.min(box.width, box.height) < 44;
            const outside = box.right > innerWidth || box.bottom > innerHeight;
            return box.width && (small || outside || each.scrollWidth > each.clientWidth + 1);
        }).map((each) => each.textContent)"""
    )


@pytest.mark.parametrize("game", ["monkeyland", "durian"])
def test_a_round_with_a_pupil_who_comes_late_and_one_who_never_answers(browser, game):
    with closing(School(browser, lesson(game, first=1))) as school:
        keen, silent = school.pupil(), school.pupil()
        expect(silent.locator("#send")).to_be_disabled()
        school.answer(keen, 0, 20)
        assert school.switch.lobby.pupils == {0, 1}
        expect(keen.locator("#odds, #earned")).to_have_count(0)
        school.do(CloseVote())
        (first,) = school.vote.totals.values()
        expect(keen.locator("#earned")).to_have_text(f"+{first}")
        chance = school.vote.result.chances[school.vote.question.estimated(0)]
        expect(keen.locator("#odds")).to_have_text(f"True odds: {chance:.0%}")

        late = school.pupil(code="", path="/Class")
        late.get_by_label("The code on the big screen").fill("nope")
        button(late, "Join").tap()
        expect(late.locator("#refusal")).to_have_text("That is not the code on the big screen.")
        late.get_by_label("The code on the big screen").fill(school.switch.lobby.class_code.lower())
        button(late, "Join").tap()
        expect(late.locator("#me h1")).to_have_text("Frog 3")
        for page in (silent, late):
            expect(page.locator("#news")).to_contain_text("This vote is over.")

        school.follow_the_majority()
        if game == "durian":
            expect(late.locator("#news")).to_have_text("Watch the big screen.")
            school.do([*school.session.view.match.offers.values()][-1])
        until_a_vote(school.simulation)
        school.answer(late, 1, 90)
        keen.reload()
        school.answer(keen, 1, 0)
        school.do(CloseVote())
        assert school.vote.result.counts[:2] == (0, 2)
        assert sorted(school.vote.totals.values())[-1] > first
        expect(late.locator("#points")).to_have_text(f"{school.vote.totals[2]}")
        expect(silent.locator("#points")).to_have_text("0")
        assert len(school.vote.totals) == 2


def test_an_answer_given_with_no_link_arrives_when_the_link_is_back(browser):
    with closing(School(browser, lesson("monkeyland"))) as school:
        page = school.pupil()
        expect(page.locator("#send")).to_be_visible()
        school.wait(0)
        school.switch.close()
        expect(page.locator("#reconnecting")).to_be_visible()
        pick(page, 2, 40)
        expect(page.locator("#news")).to_have_text("Waiting for the table…")
        school.listen_again()
        school.until(lambda: sleep(0.05) or school.vote.ballots)
        expect(page.locator("#guess")).to_have_text("Your guess: 40%")


@pytest.mark.parametrize(("game", "options"), [("monkeyland", {"monkeys": "8"}), ("durian", {})])
def test_the_ballot_fits_a_small_phone_either_way_up_in_long_languages(browser, game, options):
    with closing(School(browser, lesson(game, first=1, **options))) as school:
        page = school.pupil()
        for language in ("de", "ru", "es"):
            school.do(Remember("language", language))
            expect(page.locator("html")).to_have_attribute("lang", language)
            expect(page.locator("#send")).to_be_visible()
            for width, height in ((320, 568), (568, 320), (1024, 768)):
                page.set_viewport_size({"width": width, "height": height})
                assert sticking_out(page) == [], (language, width)
