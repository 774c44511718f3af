"""Each game's referee."""

from typing import Any

from companion.referee.base import Referee
from companion.referee.durian import DurianReferee
from companion.referee.monkeyland import MonkeylandReferee

REFEREES: dict[str, type[Referee[Any]]] = {
    "monkeyland": MonkeylandReferee,
    "durian": DurianReferee,
}
