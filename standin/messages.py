"""A message from the bot, as Discord keeps it and a person reads it."""

import json
import re
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from discord import ComponentType, MessageFlags

from standin.controls import Control, controls_in, find, flattened
from standin.errors import Code, Refused
from standin.payloads import BOT, BOT_ID, LONG_AGO, Json

EPHEMERAL = MessageFlags.ephemeral.flag
LOADING = MessageFlags.loading.flag
_MOST_COMPONENTS = 40
_MOST_CHARACTERS = 4000
MOST_BYTES = 8000  # Discord is reported to fail, with a 500, somewhere past 10,000


class Draft(NamedTuple):
    """A request's JSON, and each file that came with it."""

    fields: Json
    uploads: dict[str, bytes]


@dataclass(eq=False)
class SimulatedMessage:
    """Only its `reader` can see it, if it has one."""

    id: int
    channel_id: int
    reader: int | None = None
    token: str | None = field(default=None, repr=False)  # of the interaction that made it
    installer: str | None = None  # whose user install lay behind that interaction
    reply_to: int | None = None  # a follow-up is shown as a reply to its interaction's response
    edits: int = 0
    flags: int = 0
    text: str = ""
    content: str = field(default="", repr=False)
    components: list[Json] = field(default_factory=list, repr=False)
    controls: list[Control] = field(default_factory=list, repr=False)
    custom_ids: frozenset[str] = field(default=frozenset(), repr=False)  # those of disabled controls too
    files: list[Json] = field(default_factory=list, repr=False)
    pinged: set[int] = field(default_factory=set)

    def write(self, draft: Draft) -> None:
        """Take the fields that are given and keep the rest, or raise `Refused` and change nothing."""
        sent = draft.fields
        components = sent.get("components", self.components) or []
        content = sent.get("content", self.content) or ""
        listed = {str(each["id"]) for each in sent.get("attachments", self.files)}
        files = [each for each in self.files if each["id"] in listed]
        files += [self._file(name, data, number) for number, (name, data) in enumerate(draft.uploads.items())]
        parts = list(flattened(components))
        texts = [content, *(part["content"] for part in parts if "content" in part)]
        _check(parts, texts, files)
        if (size := size_of(sent)) > MOST_BYTES:
            raise Refused(Code.INVALID_FORM_BODY, f"The message is {size} bytes long")
        self.custom_ids = frozenset(part["custom_id"] for part in parts if "custom_id" in part)
        self.content, self.components, self.files = content, components, files
        self.flags = (self.flags | (sent.get("flags") or 0)) & ~EPHEMERAL & ~LOADING
        self.text = "\n".join(filter(None, texts))
        self.controls = controls_in(components)

    def notify(self, allowed: Json | None) -> None:
        """Only a new message pings."""
        named = set(map(int, re.findall(r"<@(\d+)>", self.text)))
        anyone = allowed is None or "users" in allowed.get("parse", ())
        self.pinged = named if anyone else named & set(map(int, (allowed or {}).get("users", ())))

    def control(self, action: str, value: str | None = None) -> Control | None:
        return find(self.controls, action, value)

    def payload(self) -> Json:
        return {
            "id": str(self.id), "channel_id": str(self.channel_id), "type": 0, "author": BOT, "timestamp": LONG_AGO,
            "edited_timestamp": LONG_AGO if self.edits else None, "content": self.content, "attachments": self.files,
            "components": self.components, "flags": self.flags | (EPHEMERAL if self.reader else 0), "embeds": [],
            "mentions": [], "mention_roles": [], "mention_everyone": False, "pinned": False, "tts": False,
        } | ({"webhook_id": str(BOT_ID), "application_id": str(BOT_ID)} if self.token else {})  # fmt: skip

    def _file(self, name: str, data: bytes, number: int) -> Json:
        file_id, url = self.id + 10 * self.edits + number, f"https://cdn.invalid/{zlib.crc32(data)}/{name}"
        return {"id": str(file_id), "filename": name, "size": len(data), "url": url, "proxy_url": url}


def size_of(body: Json) -> int:
    """A whole message's bytes, as JSON in UTF-8."""
    return len(json.dumps(body, ensure_ascii=False).encode())


def _check(parts: list[Json], texts: list[str], files: list[Json]) -> None:
    """The documented rules that the schema cannot state."""
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    if len(set(ids)) < len(ids):
        raise Refused(Code.INVALID_FORM_BODY, "A custom_id is used twice")
    if len(parts) > _MOST_COMPONENTS or sum(map(len, texts)) > _MOST_CHARACTERS:
        raise Refused(Code.INVALID_FORM_BODY, "Too many components, or too much text")
    galleries = (part for part in parts if part["type"] == ComponentType.media_gallery.value)
    attached = {f"attachment://{each['filename']}" for each in files}
    for url in (item["media"]["url"] for gallery in galleries for item in gallery["items"]):
        if url.startswith("attachment://") and url not in attached:
            raise Refused(Code.INVALID_FORM_BODY, f"{url} is not attached")
