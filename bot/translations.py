"""Bringing the catalogues up to date with the source: `python -m bot.translations`."""

import io
import re

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

from bot import ROOT
from bot.i18n import LANGUAGES, LOCALES

TRANSLATED = [language for language in LANGUAGES if language != "en"]

_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}
# Babel fills these with made-up names, addresses and dates.
_BLANK_FIELDS = re.compile(
    rb'^"(Project-Id|Report-Msgid|POT?-|Last-Translator|Language-Team|Generated-By).*\n', re.MULTILINE
)
_HEADER = "# Twenty-Nine for Discord. Model-translated; docs/languages.md says how to correct it."


def template() -> Catalog:
    """Every text that the source marks for translation."""
    texts = Catalog()
    for package in ("bot", "cogs"):
        for file, _line, text, _comments, _context in extract_from_dir(ROOT / package, keywords=_KEYWORDS):
            texts.add(text, locations=[(f"{package}/{file}", 0)])
    return texts


def read(language: str) -> Catalog:
    path = LOCALES / f"{language}.po"
    if not path.exists():
        return Catalog(locale=language, header_comment=_HEADER, fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(language: str, catalogue: Catalog) -> None:
    text = io.BytesIO()
    pofile.write_po(text, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    (LOCALES / f"{language}.po").write_bytes(_BLANK_FIELDS.sub(b"", text.getvalue()))


def update() -> None:
    """Add new texts, untranslated, and drop those that are no longer used."""
    texts = template()
    for language in TRANSLATED:
        catalogue = read(language)
        catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
        write(language, catalogue)


if __name__ == "__main__":
    update()
