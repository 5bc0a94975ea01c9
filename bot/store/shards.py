"""Which of Discord's shards a process runs, and so which tables and servers are its own."""

from dataclasses import dataclass
from math import gcd
from typing import Self

from sqlalchemy import ColumnElement

NEEDS_POSTGRESQL = (
    "Several processes need PostgreSQL, and SHARD_IDS names only some of the shards. Unset it, or set DATABASE_URL. "
    "To bring each process's file together, run: twentynine copy ONE.db OTHER.db TO"
)


@dataclass(frozen=True, slots=True)
class Shards:
    """So many shards across all processes, and those of one process. The default is every shard."""

    count: int = 1
    ids: tuple[int, ...] = (0,)

    @classmethod
    def of(cls, count: int | None, ids: list[int] | None) -> Self:
        return cls(count, tuple(sorted(set(ids)))) if count and ids else cls()

    @property
    def share(self) -> float:
        """Of all servers. The shares of processes that do not overlap add up to 1 at most, whatever their counts."""
        return len(self.ids) / self.count

    def overlaps(self, other: Self) -> bool:
        """Whether some server could be on both: two remainders can share a number if they agree modulo the gcd."""
        common = gcd(self.count, other.count)
        return not {each % common for each in self.ids}.isdisjoint(each % common for each in other.ids)

    def covering(self, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
        """The condition that a server's id is on these shards. A DM's, which is 0, is on the first."""
        return (guild_id // 2**22 % self.count).in_(self.ids)
