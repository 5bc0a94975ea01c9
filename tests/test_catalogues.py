import re
from string import Formatter

import pytest

from bot import translations
from bot.i18n import _, speaking
from bot.ui.screens.help import DESCRIPTIONS
from bot.ui.words.house_rules import PRESET_NAMES, WORDINGS

UPDATE = "run `python -m bot.translations`, then translate what is empty"


@pytest.fixture(scope="module")
def texts():
    return {message.id for message in translations.template() if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fixed_parts(text):
    """What a translation must keep: placeholders, commands in backticks, and bold marks."""
    placeholders = {(name, spec) for _text, name, spec, _conversion in Formatter().parse(text) if name is not None}
    return placeholders, sorted(re.findall(r"`[^`]+`|\*\*", text))


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_no_translation_is_missing_or_stale_and_each_keeps_its_placeholders(language, texts):
    messages = [message for message in translations.read(language) if message.id]
    assert {message.id for message in messages} == texts, UPDATE
    assert [message.id for message in messages if message.fuzzy or not all(forms(message.string))] == [], UPDATE
    for message in messages:
        for translated in forms(message.string):
            assert fixed_parts(translated) == fixed_parts(forms(message.id)[-1]), message.id


@pytest.mark.parametrize("language", ["en", *translations.TRANSLATED])
def test_descriptions_and_menu_lines_fit_in_100_characters(language):
    values = [text for wording in WORDINGS.values() for pair in wording.values.values() for text in pair]
    presets = [text for pair in PRESET_NAMES.values() for text in pair]
    with speaking(language):
        assert [_(text) for text in (*DESCRIPTIONS.values(), *values, *presets) if len(_(text)) > 100] == []


@pytest.mark.parametrize("language", ["hi", "bn"])
def test_no_english_word_is_left_in_an_indic_catalogue(language):
    for message in translations.read(language):
        for translated in forms(message.string) if message.id else ():
            prose = re.sub(r"\{[^}]*\}|`[^`]+`|Discord|UTC|SHA-256|JSON", "", translated)
            assert not re.search(r"[A-Za-z]{2}", prose), message.id
