"""Matching Discord's locales to our languages, and localising the commands' descriptions."""

from functools import cache

import discord
from discord import app_commands

from bot.i18n import LANGUAGES, catalogue


@cache
def language_of(locale: discord.Locale | None) -> str | None:
    """Our language for a locale, if we have one. Discord has no Bengali locale."""
    code = str(locale).replace("-", "_")
    return next((language for language in (code, code.partition("_")[0]) if language in LANGUAGES), None)


def default_language(server_locale: discord.Locale | None, senders: str | None) -> str:
    """For what a sender makes public, unless `/29config` has chosen.

    Only a Community server can set its locale, and every other has English. So English is no sign of a choice.
    """
    servers = language_of(server_locale)
    return servers if servers and servers != "en" else senders or "en"


class CommandTranslator(app_commands.Translator):
    """Descriptions and choices are localised. Names are not, so that `/29 start` is the same for everyone."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        language = language_of(locale)
        places = app_commands.TranslationContextLocation
        if language is None or context.location in (places.command_name, places.group_name, places.parameter_name):
            return None
        translated = catalogue(language).gettext(string.message)
        return None if translated == string.message else translated
