"""What each private part of discord.py in `bot/connection/internals.py` saves, against its public interface."""

import asyncio
import gc
import io
import time
import tracemalloc
from collections.abc import Callable

import discord
from discord import ui

from bot.connection import internals
from standin import payloads

TIMES = 2000
CARDS = [f"{rank}S" for rank in "J9ATKQ87"]
PICTURE = 50_000  # bytes


def public_hand() -> object:
    view = ui.LayoutView(timeout=None).add_item(ui.TextDisplay("Your turn"))
    for cards in (CARDS[:4], CARDS[4:]):
        view.add_item(ui.ActionRow(*(ui.Button(label=card, custom_id=card) for card in cards)))
    view.stop()
    return view.to_components()


def ready_made_hand() -> object:
    rows = [
        {"type": 1, "components": [{"type": 2, "style": 2, "label": card, "custom_id": card} for card in cards]}
        for cards in (CARDS[:4], CARDS[4:])
    ]
    return internals.ReadyMadeView([{"type": 10, "content": "Your turn"}, *rows]).to_components()


def upload(kind: type[discord.File]) -> Callable[[], object]:
    return lambda: kind(io.BytesIO(bytearray(PICTURE)), "table.jpg").close()


def tap(client: discord.Client, *, released: bool) -> Callable[[], object]:
    def answered() -> None:
        data = {
            "id": "1", "type": 3, "token": "x" * 200, "version": 1, "application_id": "1", "attachment_size_limit": 0,
            "user": payloads.BOT, "data": {"custom_id": "JS", "component_type": 2},
        }  # fmt: skip
        interaction = discord.Interaction(data=data, state=client._connection)
        interaction.response._response_type = discord.InteractionResponseType.message_update
        if released:
            internals.release(interaction)

    return answered


def measure(name: str, work: Callable[[], object]) -> None:
    gc.collect()
    began = time.process_time()
    for _ in range(TIMES):
        work()
    seconds = time.process_time() - began
    gc.collect()
    tracemalloc.start()
    for _ in range(TIMES):
        work()
    left = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    print(f"{name:34}{1e6 * seconds / TIMES:7.0f} µs, {left / TIMES:7.0f} bytes left for the garbage collector")


async def main() -> None:
    gc.disable()
    client = discord.Client(intents=discord.Intents.none())
    measure("A hand, as discord.py's items", public_hand)
    measure("A hand, ready-made", ready_made_hand)
    measure("A picture, as discord.File", upload(discord.File))
    measure("A picture, as Upload", upload(internals.Upload))
    measure("A bare tap, dropped", tap(client, released=False))
    measure("A bare tap, released", tap(client, released=True))


if __name__ == "__main__":
    asyncio.run(main())
