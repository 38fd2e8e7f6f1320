"""The source stays easy to find your way in: small folders, and no module in a circle."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[2]
FILES = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in ROOT.glob("bot/**/*.py")}


def test_no_folder_holds_more_than_20_modules():
    sizes = Counter(path.parent for path in FILES.values())
    assert {folder: size for folder, size in sizes.items() if size > 20} == {}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        for alias in node.names if isinstance(node, ast.ImportFrom) else ():
            named = (f"{node.module}.{alias.name}", node.module, f"{node.module}.__init__")
            if f"{named[0]}.__init__" not in FILES:
                yield from [module for module in named if module in FILES][:1]


def test_no_module_imports_in_a_circle():
    graph = {module: set(imported_by(path)) for module, path in FILES.items()}
    assert "bot.words" in graph["bot.errors"]
    assert len(list(TopologicalSorter(graph).static_order())) == len(FILES)
