"""Choose an interaction's first language, and translate the command tree."""

import discord
from discord import app_commands

from bot import languages
from bot.languages import DESCRIPTIONS, ENGLISH, Language, translation
from bot.words import NAMES, Grammar

_Where = app_commands.TranslationContextLocation
_CONTEXTS = {  # names stay English, so that one manual serves everyone
    _Where.command_description: DESCRIPTIONS,
    _Where.group_description: DESCRIPTIONS,
    _Where.parameter_description: DESCRIPTIONS,
    _Where.choice_name: NAMES,
}
_OWN_NAME = Grammar("English", "This language's own name for itself, such as Polski.")


def of_user(interaction: discord.Interaction) -> str:
    return languages.nearest(interaction.locale.value)


def chosen_for(interaction: discord.Interaction) -> Language:
    """Return the user's language, which applies until the service has found the campaign."""
    return languages.translation(of_user(interaction))


def own_name(code: str) -> str:
    return _OWN_NAME.of(translation(code))


class Translator(app_commands.Translator):
    async def load(self) -> None:
        spoken = {locale: languages.nearest(locale.value) for locale in discord.Locale}
        self._spoken = {locale: translation(code) for locale, code in spoken.items() if code != ENGLISH}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if locale not in self._spoken or context.location not in _CONTEXTS:
            return None
        return self._spoken[locale].entries.get(_CONTEXTS[context.location], {}).get(string.message)
