"""The shared screen's side of phone seats, with the real server behind it."""

import asyncio

from companion.simulator.stage import Stage
from tests.phones.clients import Party


def test_guests_take_seats_beside_others_and_the_screen_can_free_them(sit):
    async def evening():
        stage = Stage()
        async with Party(stage.session) as party:
            people = sit(stage=stage, phones=party.switch)
            people.click("durian", "join-frog")
            ana, bo, cy = [await party.sit(name=name) for name in ("Ana", "Bo", "Cy")]
            people.wait()
            people.click("player-2", "remove")
            await bo.until(lambda message: message.get("you", "") is None)
            people.click("join-robot", "join-parrot", "play")
            people.wait(4)
            players = [(player.name, bool(player.phone)) for player in people.match.players]
            assert players == [
                ("Frog", False),
                ("Ana", True),
                ("Cy", True),
                ("Robo Butterfly", False),
                ("Parrot", False),
            ]
            assert [name for name in people.controls if "peek" in name] == ["peek-0", "peek-4"]
            assert (await cy.revision(stage.session.view.revision))["seat"] == 2

            shown = people.pixels
            await ana.socket.close()
            await cy.until(lambda m: "match" in m and m["match"]["seats"][1]["phone"] == "away")
            people.app.step()
            assert people.pixels != shown
            people.click("pause", "phones", "free-Ana")
            await cy.until(lambda m: "match" in m and m["match"]["seats"][1]["phone"] == "free")
            people.click("switch")
            assert await cy.is_shown_the_door()

    asyncio.run(evening())
