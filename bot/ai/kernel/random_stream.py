"""Seeded random numbers that need no GIL and are the same compiled or not."""

from bot.ai.kernel import bits


class RandomStream:
    """A stream of random choices."""

    def __init__(self, seed: int) -> None:
        self.state = seed % 2**64
        for _ in range(3):  # neighbouring seeds must not give related streams
            self.state = bits.stirred(self.state ^ self.state >> 29)

    def below(self, limit: int) -> int:
        self.state = bits.stirred(self.state)
        return bits.scaled(self.state, limit)

    def fraction(self) -> float:
        return self.below(0x40000000) / 1073741824.0

    def one_of(self, members: int) -> int:
        """One of the bits that are set."""
        for _ in range(self.below(bits.count(members) + bits.count(members >> 32))):
            members &= members - 1
        return bits.first(members)

    def some_of(self, cards: int, number: int) -> int:
        rest = cards
        for _ in range(number):
            rest ^= bits.bit(self.one_of(rest))
        return cards ^ rest
