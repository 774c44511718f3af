"""A class on the real server, with the match on a simulated clock that only the test moves."""

from companion.core.clock import SECOND
from companion.referee.inputs import Press
from companion.sensing.signals import Button
from companion.session.commands import Start
from companion.simulator.autoplay import Hands
from companion.simulator.simulation import Simulation
from tests.phones.clients import Party, Phone


class Pupil(Phone):
    @property
    def question(self):
        return self.state["question"]

    async def vote(self, choice, percent, question=None):
        question = question or self.question["id"]
        await self.say("vote", question=question, choice=choice, percent=percent)

    async def until_question(self, test):
        await self.until(lambda message: message.get("question") and test(message["question"]))


class Pupils(Party):
    """All behind one address."""

    async def knock(self, code=None, token=None):
        socket = await self.http.ws_connect(f"{self.url}/class/socket", origin=self.url)
        self.push_async_callback(socket.close)
        pupil = Pupil(socket, token or f"{next(self._browsers):064}", self._clock)
        await pupil.hello(self.switch.lobby.class_code if code is None else code)
        return pupil

    async def join(self, code=None, token=None):
        pupil = await self.knock(code, token)
        await pupil.until(lambda message: message["type"] == "state")
        return pupil


def until_a_vote(simulation):
    for _second in range(60):
        if (view := simulation.session.view).vote.is_open:
            return view.vote
        if view.match.phase in ("setup", "next-game"):
            simulation.session.send(Press(Button.OK))
        simulation.wait(SECOND)
    raise TimeoutError


def at_the_first_vote(header, **how):
    simulation = Simulation(**how)
    Hands(simulation)
    simulation.session.send(Start(header))
    simulation.wait(SECOND)
    until_a_vote(simulation)
    return simulation
