"""The people at one table on simcord, which runs the bot in the same process and on a clock of its own."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from simcord import ChannelHandle, Env, InteractionResult, MemberActor, ResponseMessage

from standin.controls import Control, controls_in
from standin.players import Players, T


class SimcordParty(Players[MemberActor, ResponseMessage, InteractionResult]):
    """Each act returns once the bot has done all that follows from it, and fails if the bot did not answer."""

    def __init__(self, env: Env, channel: ChannelHandle, members: Sequence[MemberActor]) -> None:
        super().__init__(members)
        self.env = env
        self.channel = channel

    def seen_by(self, member: MemberActor | None) -> list[ResponseMessage]:
        """With no member, the public messages."""
        stored = self.env.backend.messages.get(self.channel.id, {}).values()
        return [ResponseMessage(self.env, each) for each in stored if each.visible_to(member.id if member else None)]

    def controls_on(self, message: ResponseMessage) -> list[Control]:
        return controls_in(message.components)

    def answer_to(self, result: InteractionResult) -> ResponseMessage | None:
        return result.response

    async def command(self, member: MemberActor, words: str, /, **options: object) -> InteractionResult:
        return answered(await member.slash(self.channel, words.removeprefix("/"), **options))

    async def tap(self, member: MemberActor, message: ResponseMessage, control: Control) -> InteractionResult:
        if control.value is None:
            return answered(await member.click(message, custom_id=control.custom_id))
        return answered(await member.select(message, [control.value], custom_id=control.custom_id))

    async def accept_options(self, guest: MemberActor) -> None:
        if pace := cast(Any, self.env.bot).services.settings.pace_seconds:
            await self.env.advance_time(3 * pace)
        await self.press(guest, "join")

    async def wait_for(self, look: Callable[[], T | None]) -> T:
        """Nothing more will happen until somebody acts or moves the clock."""
        found = look()
        assert found, "No message shows it"
        return found


def answered(result: InteractionResult) -> InteractionResult:
    assert result.acknowledged
    return result
