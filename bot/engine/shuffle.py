"""A shuffle that anyone can check afterwards. docs/fairness.md gives the method."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.engine.cards import DECK, Hand, Malformed, four_hands


def new_seed() -> str:
    """256 bits of the operating system's randomness, in hexadecimal."""
    return secrets.token_hex(32)


def commitment_to(seed: str) -> str:
    return _sha256(seed)


def salt_of(tap: int, cuts: Sequence[str]) -> str:
    """The players' words, or else the id of the latest tap. Never both, for a host could fit an id to the words."""
    return " ".join(cuts) or str(tap)


def shuffled(seed: str, salt: str = "") -> tuple[Hand, ...]:
    """Four hands of eight: the cards sorted by the SHA-256 of `seed:salt:card`."""
    return four_hands(sorted(DECK, key=lambda card: _sha256(f"{seed}:{salt}:{card}")))


class Shuffle(NamedTuple):
    """What a deal's shuffle is checked with. The seed is a secret until the deal is over."""

    commitment: str
    seed: str
    salt: str  # what the players mixed in after the commitment was published

    @classmethod
    def from_json(cls, data: object) -> "Shuffle":
        if not isinstance(data, Mapping) or not all(isinstance(data.get(key), str) for key in cls._fields):
            raise Malformed('"shuffle" must be an object with the texts "commitment", "seed" and "salt"')
        return cls(*(data[key] for key in cls._fields))

    def keeps_commitment(self) -> bool:
        return commitment_to(self.seed) == self.commitment.lower()

    def deals(self, hands: tuple[Hand, ...]) -> bool:
        return shuffled(self.seed, self.salt) == hands


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
