"""The solver's transposition table, in which one entry serves all positions that differ only in idle low cards."""

from array import array

from bot.ai.kernel import bits


class TranspositionTable:
    """A cache of solved positions, in 4,096 buckets of four entries.

    An entry is two words: the key with the bounds on the need, and the low cards.
    """

    def __init__(self) -> None:
        self.entries = array("Q", bytes(8 * 2 * 4 * 4096))
        self.salt = self.ranked = 0

    def forget(self) -> None:
        self.salt = bits.stirred(self.salt)

    def recall(self, key: int, left: int, need: int) -> int:
        """1 if this need is known to be met, 0 if missed, and -1 if unknown. An answer sets `ranked`."""
        key = bits.stirred(key ^ self.salt)
        start = 8 * bits.scaled(key, 4096)
        for slot in range(start, start + 8, 2):
            if self.entries[slot] >> 8 == key >> 8:
                ranked, made = self.entries[slot + 1] >> 32, self.entries[slot] & 1
                bound = bits.holding(self.entries[slot], 0) // 2 - 64
                if not (self.entries[slot + 1] ^ left) & ranked and (need <= bound if made else need >= bound):
                    self.ranked = ranked
                    return made
        return -1

    def note(self, key: int, left: int, ranked: int, need: int, made: bool) -> None:
        key = bits.stirred(key ^ self.salt)
        start = 8 * bits.scaled(key, 4096)
        for slot in range(start + 7, start + 1, -1):
            self.entries[slot] = self.entries[slot - 2]
        self.entries[start] = key >> 8 << 8 | 2 * (need + 64) + made
        self.entries[start + 1] = ranked << 32 | left
