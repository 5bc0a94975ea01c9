"""Setting the bare bot to send what the real one has just sent."""

import json
from pathlib import Path
from statistics import median_high

from benchmarks.load.meters import Window
from standin import BotProcess, Party, SimulatedDiscord
from standin.messages import SimulatedMessage
from standin.party import moves_on


def like(window: Window, parties: list[Party], discord: SimulatedDiscord, folder: Path) -> BotProcess:
    """Its hand, table and picture are of the median size among those that the real bot has left on show."""
    messages = [each for party in parties for each in party.channel.messages.values()]
    tables = [each for each in messages if each.reader is None and each.control("hand")]
    drawn = [each for each in tables if each.files]
    table = _median(drawn or tables)
    taps = len(window.interactions)
    script = {
        "hand": _median([each for each in messages if moves_on(each) and not each.files]).components,
        "table": table.components,
        "picture_name": table.files[0]["filename"] if drawn else None,
        "picture_bytes": median_high(each.files[0]["size"] for each in drawn) if drawn else 0,
        "hand_edits": max(0, len(window.calls) - taps - window.frames) / taps,
        "table_edits": window.frames / taps,
        "with_picture": window.pictures / window.frames,
        "by_bot_token": len(window.by_bot_token) / window.frames,
    }
    folder.mkdir()
    (folder / "script.json").write_text(json.dumps(script))
    return BotProcess(discord, folder, program=["benchmarks.load.bare", "script.json"])


def _median(messages: list[SimulatedMessage]) -> SimulatedMessage:
    return sorted(messages, key=lambda each: len(json.dumps(each.components)))[len(messages) // 2]
