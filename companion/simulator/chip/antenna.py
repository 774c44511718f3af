"""One reader's field: it powers the tags that the world puts there, and mixes their replies."""

from typing import NamedTuple

from companion.portable.iso14443 import GUARD_US, REST_US
from companion.simulator.chip.memory import Memory
from companion.simulator.chip.tag import Tag
from companion.simulator.world import Reception, World


class Reply(NamedTuple):
    data: bytes
    damaged: bool = False
    # The first bit on which tags disagreed, counted from 1.
    collision: int = 0


class Antenna:
    def __init__(self, world: World, reader: str) -> None:
        self.on = False
        # By UID. A tag that is not here gives its UID and nothing more.
        self.memories: dict[str, Memory] = {}
        self._world = world
        self._reader = reader
        self._switched_at = 0
        self._tags: dict[str, Tag] = {}
        self._ghosts: dict[str, Tag] = {}
        self._reception = Reception(())

    def switch(self, on: bool, at: int) -> None:
        if on == self.on:
            return
        if on:
            if at - self._switched_at >= REST_US:
                self._tags = {}
                self._ghosts = {}
            for tag in self._tags.values():
                tag.powered_at = at
            self.notice_tags(at)
        self.on = on
        self._switched_at = at

    def unlock(self, request: bytes, at: int, ciphered: bool) -> bool:
        self.notice_tags(at)
        return self.on and any(tag.unlock(request, ciphered) for tag in self._tags.values())

    def exchange(
        self, frame: bytes, last_bits: int, at: int, ciphered: bool = False
    ) -> Reply | None:
        if not self.on or at - self._switched_at < GUARD_US:
            return None
        self.notice_tags(at)
        # Every poll, by any driver, begins with a short frame.
        if last_bits:
            self._reception = self._world.receive(self._reader)
            self._ghosts = {
                uid: Tag(uid, self._switched_at)
                for uid in self._reception.uids
                if uid not in self._tags
            }
        replies = []
        for uid in self._reception.uids:
            tag = self._tags.get(uid) or self._ghosts.get(uid)
            if tag and (reply := tag.hear(frame, last_bits, at, ciphered)):
                replies.append(reply)
        if not replies:
            return None
        if self._reception.garbled:
            return Reply(bytes((replies[0][0] ^ 0x10, *replies[0][1:])), damaged=True)
        return Reply(replies[0]) if len(replies) == 1 else _superpose(replies)

    def notice_tags(self, at: int) -> None:
        """The world keeps no times, so a tag is powered from when it is first noticed."""
        self._tags = {
            uid: self._tags.get(uid) or Tag(uid, at, self.memories.get(uid))
            for uid in self._world.audible(self._reader)
        }


def _superpose(replies: list[bytes]) -> Reply:
    some, every = 0, -1
    for reply in replies:
        bits = int.from_bytes(reply, "little")
        some |= bits
        every &= bits
    disputed = some ^ every
    length = max(len(reply) for reply in replies)
    return Reply(some.to_bytes(length, "little"), collision=(disputed & -disputed).bit_length())
