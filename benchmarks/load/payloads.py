"""What Discord sends, with as many fields as the real thing so that discord.py has as much to parse."""

import itertools
from typing import Any

import discord

Json = dict[str, Any]

APPLICATION_ID = "1100000000000000029"
EPHEMERAL = discord.MessageFlags.ephemeral.flag
_WHEN = "2026-01-01T00:00:00.000000+00:00"
_NAMES = ("Ananya", "Rahim", "João Gonçalves", "মীরা")

snowflakes = itertools.count(1_400_000_000_000_000_000)


def user(user_id: int) -> Json:
    name = f"{_NAMES[user_id % 4]} {user_id % 100_000}"
    return {
        "id": str(user_id), "username": f"player{user_id % 100_000}", "global_name": name, "discriminator": "0",
        "avatar": "a" * 32, "public_flags": 0,
    }  # fmt: skip


BOT = user(int(APPLICATION_ID)) | {"bot": True}
APPLICATION = {
    "id": APPLICATION_ID, "name": "Twenty-Nine", "description": "", "icon": None, "bot_public": True,
    "bot_require_code_grant": False, "owner": BOT, "verify_key": "",
}  # fmt: skip


def guild(guild_id: int) -> Json:
    """A server of middling size, as the gateway announces it and discord.py then keeps it."""
    common = {"name": "a name", "position": 0, "permission_overwrites": [], "colors": {"primary_color": 0}}
    return {
        "id": str(guild_id), "name": "Club", "member_count": 500,
        "channels": [common | {"id": str(next(snowflakes)), "type": 0} for _ in range(30)],
        "roles": [common | {"id": str(next(snowflakes))} for _ in range(20)],
    }  # fmt: skip


def message(message_id: int, channel_id: int, sent: Json) -> Json:
    return {
        "id": str(message_id), "channel_id": str(channel_id), "type": 0, "author": BOT, "timestamp": _WHEN,
        "edited_timestamp": _WHEN, "content": sent.get("content") or "", "components": sent.get("components", []),
        "flags": sent.get("flags", 0), "attachments": [], "embeds": [], "mentions": [], "mention_roles": [],
        "mention_everyone": False, "pinned": False, "tts": False, "application_id": APPLICATION_ID,
    }  # fmt: skip


def interaction(interaction_id: int, token: str, guild_id: int, channel_id: int, user_id: int, allowed: str) -> Json:
    """All but its type, data and message."""
    return {
        "id": str(interaction_id), "token": token, "version": 1, "application_id": APPLICATION_ID, "context": 0,
        "guild_id": str(guild_id), "guild": {"id": str(guild_id), "locale": "en-US", "features": []},
        "channel": {"id": str(channel_id), "type": 0, "name": "cards", "position": 0, "permission_overwrites": []},
        "member": {"user": user(user_id), "roles": [], "joined_at": _WHEN, "flags": 0, "permissions": allowed},
        "app_permissions": allowed, "locale": "en-US", "guild_locale": "en-US", "attachment_size_limit": 10 << 20,
        "authorizing_integration_owners": {"0": str(guild_id)}, "entitlements": [],
    }  # fmt: skip


def command(name: str) -> Json:
    subcommand = {"name": name, "type": 1, "options": []}
    return {"type": 2, "data": {"id": APPLICATION_ID, "name": "29", "type": 1, "options": [subcommand]}}


def tap(custom_id: str, tapped: Json) -> Json:
    return {"type": 3, "data": {"custom_id": custom_id, "component_type": 2}, "message": tapped}
