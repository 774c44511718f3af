import door
import pytest

from companion.testing import CompanionError


def test_a_friend_is_let_in(rc522):
    rc522.place("DEADBE01", text="friend", after=0.1)
    door.let_in()
    assert rc522.led(17)


def test_a_card_with_another_key_is_not(rc522):
    rc522.place("DEADBE01", text="friend", key=bytes.fromhex("A0A1A2A3A4A5"))
    door.let_in()
    assert not rc522.led(17)


def test_with_no_card_it_would_wait_for_ever(rc522):
    rc522.patience = 0.1
    with pytest.raises(CompanionError, match="no tag"):
        door.let_in()
