"""A message that one person sees, kept current through the token of their latest tap."""

from bot.delivery.managed import ManagedMessage
from bot.delivery.reply import Reply
from bot.delivery.token import Address
from bot.ui.screen import Screen


class PrivateMessage(ManagedMessage):
    """Once its token has lapsed or it is dismissed, it waits for its reader's next tap."""

    is_buried = False  # much has been posted below it, so it moves down at its reader's next tap

    async def answer_with(self, reply: Reply, shown: Screen) -> None:
        async def send(shown: Screen) -> Address:
            if self.is_buried and reply.tapped_id == self.message_id:
                self.address = await reply.acknowledge()
            moves = self.is_buried or self.transport.is_discarding(reply.tapped_id)
            address = await (reply.private(shown) if moves else reply.show(shown))
            self.is_buried = False
            self.transport.lend(reply.token)
            return address

        await self.answer(shown, send)

    def succeed(self, other: "PrivateMessage") -> None:
        """Carry on in another's message, which it leaves alone from now on."""
        other.close()
        if other.address and other.address.token and self.address is None:
            self.address = other.address
            self.transport.lend(other.address.token)
            self.move_down()

    def _found_gone(self) -> None:
        super()._found_gone()
        self.transport.bar()  # its reader dismissed it
