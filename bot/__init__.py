"""fearbot: fear, terror and insanity for Warhammer Fantasy Roleplay, on Discord."""

import sys

from bot.compat import hook, tables

sys.meta_path.insert(0, hook.OldNames(tables.MODULES, tables.NAMES, tables.MEMBERS))
