"""Users and the application as JSON, with Discord's usual fields so that discord.py has as much to parse."""

from typing import Any

Json = dict[str, Any]

TOKEN = "made-up-for-the-tests-00.abcdef.not-a-token-that-discord-gave-out"
BOT_ID = 1_100_000_000_000_000_029  # the application's too
LONG_AGO = "2026-01-01T00:00:00.000000+00:00"


def user(user_id: int, name: str) -> Json:
    return {
        "id": str(user_id), "username": f"player{user_id % 100_000}", "global_name": name, "discriminator": "0",
        "avatar": "a" * 32, "public_flags": 0,
    }  # fmt: skip


def member(who: Json) -> Json:
    return {"user": who, "nick": None, "roles": [], "joined_at": LONG_AGO, "flags": 0, "deaf": False, "mute": False}


BOT = user(BOT_ID, "Twenty-Nine") | {"username": "Twenty-Nine", "bot": True}
APPLICATION: Json = {
    "id": str(BOT_ID), "name": "Twenty-Nine", "description": "", "icon": None, "bot_public": True, "flags": 0,
    "bot_require_code_grant": False, "owner": user(1, "Host"), "verify_key": "",
    "integration_types_config": {"0": {}},
}  # fmt: skip
