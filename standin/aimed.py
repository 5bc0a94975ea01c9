"""`aimed.py ADDRESS MODULE [WORD ...]` is `python -m MODULE`, with Discord's address replaced and nothing else.

It is run by its path and imports nothing of this package, so that it serves for any checkout of the bot.
"""

import runpy
import sys

import discord
import yarl


def replacements(address: str) -> list[tuple[type, str, object]]:
    """Arguments for `setattr`: where discord.py keeps the addresses of the web API and the gateway."""
    return [
        (discord.http.Route, "BASE", f"http://{address}/api/v10"),
        (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}/gateway")),
    ]


if __name__ == "__main__":
    for replacement in replacements(sys.argv.pop(1)):
        setattr(*replacement)
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
