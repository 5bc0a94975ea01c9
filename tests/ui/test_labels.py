"""A closed menu on a 360 px screen shows 234 px of its label."""

import pytest

from bot.i18n import LANGUAGES, speaking
from bot.people import Preferences
from bot.server_config import ServerConfig
from bot.tables.spec import Options
from bot.ui.screen import Select
from bot.ui.screens import panels
from bot.ui.words.house_rules import WORDINGS

LONGEST = {"en": 29, "pt_BR": 29, "bn": 26, "hi": 34}  # characters that fit, as measured in the demo


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_label_of_a_setting_is_cut_off(language):
    with speaking(language):
        screens = [
            panels.personal_settings(Preferences()),
            panels.server_config(ServerConfig()),
            *(panels.practice_options(Options(), page, replaces=False) for page in (None, *WORDINGS)),
        ]
    menus = [part for screen in screens for part in screen.parts if isinstance(part, Select)]
    labels = {option.label for menu in menus for option in menu.options}
    assert sorted(label for label in labels if len(label) > LONGEST[language]) == []
