"""Routes about the application itself: its login, its commands and its emojis."""

from hashlib import md5

from standin import payloads
from standin.api.call import ApiRequest, Route
from standin.errors import Code, Refused
from standin.gateway import SimulatedGateway
from standin.payloads import BOT_ID, Json
from standin.world import World

ENTRY_POINT = 4  # the type of the command that launches an Activity


class Application:
    """`details`, `user` and `logins` are what Discord says of it, for a test to change."""

    def __init__(self, world: World, gateway: SimulatedGateway) -> None:
        self.details: Json = dict(payloads.APPLICATION)
        self.user: Json = dict(payloads.BOT)
        self.logins: Json = {"total": 1000, "remaining": 1000, "reset_after": 3_600_000, "max_concurrency": 1}
        self._world = world
        self._gateway = gateway

    def routes(self) -> dict[str, Route]:
        own = f"/applications/{BOT_ID}"
        return {
            "GET /users/@me": lambda _sent: self.user,
            "PATCH /users/@me": lambda sent: _edited(self.user, sent.body),
            "PATCH /applications/@me": lambda sent: _edited(self.details, sent.body),
            "GET /oauth2/applications/@me": lambda _sent: self.details,
            "GET /gateway/bot": self._where_to_connect,
            f"GET {own}/commands": self._list_commands,
            f"PUT {own}/commands": self._overwrite_commands,
            f"POST {own}/commands": lambda sent: self.register(sent.body),
            f"DELETE {own}/commands/{{command}}": self._delete_command,
            f"GET {own}/emojis": lambda _sent: {"items": self._world.emojis},
            f"POST {own}/emojis": self._add_emoji,
            f"DELETE {own}/emojis/{{emoji}}": self._delete_emoji,
        }

    def allow_user_installs(self) -> None:
        """The switch on the portal's Installation page."""
        self.details["integration_types_config"] = {"0": {}, "1": {}}

    def register(self, command: Json) -> Json:
        """Add a command, or replace the one of its type and name, which keeps its id."""
        allowed = self.details["integration_types_config"]
        if any(str(each) not in allowed for each in command.get("integration_types") or ()):
            raise Refused(Code.INVALID_FORM_BODY, "The application does not support that installation context")
        commands, fresh = self._world.commands, str(self._world.clock.snowflake())
        defaults = {"type": 1, "description": "", "default_member_permissions": None, "nsfw": False}
        command = defaults | command | {"id": fresh, "application_id": str(BOT_ID), "version": fresh}
        for old in commands:
            if (old["type"], old["name"]) == (command["type"], command["name"]):
                command["id"] = old["id"]
        commands[:] = [*(each for each in commands if each["id"] != command["id"]), command]
        return command

    def _where_to_connect(self, _sent: ApiRequest) -> Json:
        shards = 1 + len(self._world.servers) // 1000
        return {"url": self._gateway.url, "shards": shards, "session_start_limit": self.logins}

    def _list_commands(self, sent: ApiRequest) -> object:
        in_full = sent.query.get("with_localizations", "").lower() in ("true", "1")
        return self._world.commands if in_full else _untranslated(self._world.commands)

    def _overwrite_commands(self, sent: ApiRequest) -> list[Json]:
        had, has = (
            any(each.get("type") == ENTRY_POINT for each in commands) for commands in (self._world.commands, sent.body)
        )
        if had and not has:
            raise Refused(Code.ENTRY_POINT_LEFT_OUT)
        self._world.commands[:] = [self.register(each) for each in sent.body]
        return self._world.commands

    def _delete_command(self, sent: ApiRequest) -> None:
        self._world.commands[:] = [each for each in self._world.commands if each["id"] != sent.parts["command"]]

    def _add_emoji(self, sent: ApiRequest) -> Json:
        if any(each["name"] == sent.body["name"] for each in self._world.emojis):
            raise Refused(Code.INVALID_FORM_BODY, "An emoji has that name already")
        emoji = {"id": str(self._world.clock.snowflake()), "name": sent.body["name"], "user": payloads.BOT}
        self._world.emojis.append(emoji)
        return emoji

    def _delete_emoji(self, sent: ApiRequest) -> None:
        kept = [each for each in self._world.emojis if each["id"] != sent.parts["emoji"]]
        if len(kept) == len(self._world.emojis):
            raise Refused(Code.UNKNOWN_EMOJI)
        self._world.emojis[:] = kept


def _edited(thing: Json, changes: Json) -> Json:
    """An uploaded picture is kept as its hash."""
    for field, value in changes.items():
        thing[field] = md5(value.encode()).hexdigest() if field in ("icon", "avatar") and value else value
    return thing


def _untranslated(value: object) -> object:
    if isinstance(value, dict):
        return {key: _untranslated(each) for key, each in value.items() if not key.endswith("_localizations")}
    return [_untranslated(each) for each in value] if isinstance(value, list) else value
