"""Three made-up members of a second server, who come looking for a game once someone else is."""

from collections.abc import Sequence

from simcord import ChannelHandle, MemberActor

from bot.features.pool.use_cases import Pool
from bot.ui.ids import PoolId, PoolRulesId

STRANGER_NAMES = ("Imran", "Jaya", "Kabir")


class Strangers:
    """They find their table as anyone would, by the panel's buttons. `Entrants` plays their cards."""

    def __init__(
        self, channel: ChannelHandle, members: Sequence[MemberActor], hosts: Sequence[int], pool: Pool
    ) -> None:
        self._channel = channel
        self._members = members
        self._hosts = hosts  # the people whom the page can be
        self._pool = pool
        self._agreed: set[int] = set()

    async def step(self) -> None:
        for member in self._members:
            waiting, wanted = self._pool.waiting(member.id), any(map(self._pool.waiting, self._hosts))
            if waiting and waiting.found and not waiting.found.is_ready:
                await self._tap(member, PoolId("now"), PoolId("ready"))
            elif wanted and waiting is None and self._pool.table_of(member.id) is None:
                first_time = (
                    () if member.id in self._agreed else (PoolRulesId("any"), PoolId("strangers"), PoolId("agree"))
                )
                self._agreed.add(member.id)
                await self._tap(member, PoolId("now"), *first_time)

    async def _tap(self, member: MemberActor, *controls: object) -> None:
        """One after another, starting from the panel."""
        shown = (await member.slash(self._channel, "29 play")).response
        for control in controls:
            assert shown is not None
            shown = (await member.click(shown, custom_id=str(control))).response
