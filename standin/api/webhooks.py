"""Routes that take an interaction's token: its response, its follow-ups, and changes to them."""

from copy import copy

from discord import InteractionResponseType as Kind

from standin.api.call import ApiRequest, Route
from standin.errors import Code, Refused
from standin.interactions import ANSWER_SECONDS, FOLLOW_UPS, TOKEN_SECONDS, Interaction
from standin.messages import LOADING, Draft, SimulatedMessage
from standin.payloads import BOT_ID, Json
from standin.world import World


class Webhooks:
    """They need no permission, and no bot user in the server."""

    def __init__(self, world: World) -> None:
        self._world = world

    def routes(self) -> dict[str, Route]:
        own = f"/webhooks/{BOT_ID}/{{token}}"
        return {
            "POST /interactions/{id}/{token}/callback": self._respond,
            f"POST {own}": self._follow_up,
            f"GET {own}/messages/{{message}}": lambda sent: self._message(sent).payload(),
            f"PATCH {own}/messages/{{message}}": self._edit,
            f"DELETE {own}/messages/{{message}}": self._delete,
        }

    def _respond(self, sent: ApiRequest) -> Json | None:
        interaction = self._world.interactions.get(sent.parts["token"])
        if interaction is None:
            raise Refused(Code.UNKNOWN_INTERACTION)
        if interaction.response_type is not None:
            raise Refused(Code.ALREADY_ACKNOWLEDGED)
        interaction.waited = sent.call.at - interaction.sent_at
        if self._age(interaction) > ANSWER_SECONDS:
            interaction.settled.set()
            raise Refused(Code.UNKNOWN_INTERACTION)
        kind = Kind(sent.body["type"])
        shown = self._show(interaction, kind, Draft(sent.body.get("data") or {}, sent.uploads))
        interaction.response_type, interaction.response = kind.value, copy(shown)
        interaction.settled.set()
        if sent.query.get("with_response", "").lower() not in ("true", "1"):
            return None
        about: Json = {"id": str(interaction.id), "type": 2 if shown and shown.token == interaction.token else 3}
        if shown is None:
            return {"interaction": about, "resource": {"type": kind.value}}
        about |= {
            "response_message_id": str(shown.id),
            "response_message_loading": bool(shown.flags & LOADING),
            "response_message_ephemeral": shown.reader is not None,
        }
        return {"interaction": about, "resource": {"type": kind.value, "message": shown.payload()}}

    def _show(self, interaction: Interaction, kind: Kind, draft: Draft) -> SimulatedMessage | None:
        if kind in (Kind.channel_message, Kind.deferred_channel_message):
            message = interaction.original = self._world.post(interaction.channel, draft, interaction)
            if kind is Kind.deferred_channel_message:
                message.flags |= LOADING
            return message
        if kind is Kind.modal:
            return None
        if interaction.original is None:
            raise Refused(Code.INVALID_FORM_BODY, "A command has no message to update")
        if kind is Kind.message_update:
            return self._world.edit(interaction.channel, interaction.original, draft)
        return None

    def _follow_up(self, sent: ApiRequest) -> Json:
        interaction = self._interaction(sent)
        if interaction.by_user_install_alone and interaction.follow_ups == FOLLOW_UPS:
            raise Refused(Code.TOO_MANY_FOLLOW_UPS)
        interaction.follow_ups += 1
        response = interaction.original
        if response and response.flags & LOADING:  # the first follow-up takes the placeholder's place
            return self._world.edit(interaction.channel, response, sent.draft).payload()
        message = self._world.post(interaction.channel, sent.draft, interaction)
        message.reply_to = response.id if response else None
        return message.payload()

    def _edit(self, sent: ApiRequest) -> Json:
        return self._world.edit(self._interaction(sent).channel, self._message(sent), sent.draft).payload()

    def _delete(self, sent: ApiRequest) -> None:
        self._world.delete(self._interaction(sent).channel, self._message(sent))

    def _interaction(self, sent: ApiRequest) -> Interaction:
        interaction = self._world.interactions.get(sent.parts["token"])
        if interaction is None or interaction.response_type is None:
            raise Refused(Code.UNKNOWN_WEBHOOK)
        if self._age(interaction) > TOKEN_SECONDS:
            raise Refused(Code.INVALID_WEBHOOK_TOKEN)
        if interaction.channel.id not in self._world.channels:
            raise Refused(Code.UNKNOWN_CHANNEL)
        return interaction

    def _message(self, sent: ApiRequest) -> SimulatedMessage:
        """A token reaches its response and its own follow-ups, and no other message."""
        interaction, name = self._interaction(sent), sent.parts["message"]
        original = interaction.original.id if interaction.original else 0
        message = interaction.channel.messages.get(original if name == "@original" else int(name))
        if message is None or (message.id != original and message.token != interaction.token):
            raise Refused(Code.UNKNOWN_MESSAGE)
        return message

    def _age(self, interaction: Interaction) -> float:
        return self._world.clock.now() - interaction.created_at
