"""Text for players, in the language that is being spoken."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from bot import DATA

LANGUAGES = {"en": "English", "pt_BR": "Português (Brasil)", "hi": "हिन्दी", "bn": "বাংলা"}
LOCALES = DATA / "locales"

_language: ContextVar[str] = ContextVar("language", default="en")


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """A language's translations, compiled in memory so that a corrected .po file needs no build step."""
    source = LOCALES / f"{language}.po"
    if not source.exists():
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile  # slow to import, and English never needs it

    compiled = io.BytesIO()
    with source.open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Translate into this language inside the block."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def spoken() -> str:
    return _language.get()


def _(text: str) -> str:
    return catalogue(_language.get()).gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue(_language.get()).ngettext(one, many, count)


def N_(text: str) -> str:  # noqa: N802 - gettext's own name for it
    """Mark text that is translated later, when its reader is known."""
    return text


class Refusal(Exception):
    """A no that a player should read. It is translated when it is shown, and is never logged as a fault."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return _(self.template).format(**self.values)
