"""Every row of the tables leads to something that exists today."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import bot
from bot.compat.tables import MEMBERS, MODULES, NAMES


def has_file(module):
    path = Path(bot.__file__).parents[1].joinpath(*module.split("."))
    return path.with_suffix(".py").exists() or (path / "__init__.py").exists()


def test_each_old_path_leads_to_a_real_module_and_hides_none():
    for old, new in MODULES.items():
        assert has_file(new) and not has_file(old), old
        assert old in NAMES or import_module(old) is import_module(new), old


def test_each_old_name_is_the_thing_that_its_row_names():
    for old, rows in NAMES.items():
        for name, new in rows.items():
            assert has_file(new.partition(":")[0]), new
            assert getattr(import_module(old), name) is resolve_name(new), (old, name)


def test_each_old_member_is_on_its_class():
    for path, rows in MEMBERS.items():
        assert set(rows) <= set(dir(resolve_name(path))), path


def test_old_paths_work_in_a_fresh_process_and_the_product_loads_none():
    code = """
import sys, bot.runner
assert not sys.modules.keys() & bot.compat.tables.MODULES.keys()
from bot.service import fear
from bot.service.core import RulesService
from bot.rules.character import *
print(bot.rules.dice.Dice.__name__, Character.__name__, callable(fear.face))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.split() == ["Dice", "Character", "True"], done.stderr
