"""The import hook, on a small package that has been rearranged in every way that the tables can describe."""

import pkgutil
import sys
from importlib import import_module

import pytest

from bot.compat.hook import OldNames

FILES = {
    "__init__.py": "",
    "adapters.py": "def doubled(till): return 2 * till.total()",
    "core/__init__.py": "",
    "core/prices.py": "RATE = 2\ndef price(): return RATE\ndef tax(): return 'new'",
    "gone/__pycache__/stale.pyc": "",
    "till.py": """
__all__ = ["Till"]
class Till:
    def __init__(self): self.coins = 3
    def total(self): return self.coins
    def receipt(self): return f"{self.total()} paid"
class Empty(Till):
    def total(self): return 0
""",
}
MODULES = {"shop.gone.costs": "shop.core.prices", "shop.merged": "shop.core.prices"}
NAMES = {
    "shop.gone.costs": {"cost": "shop.core.prices:price"},
    "shop.merged": {"tax": "shop.adapters:doubled"},
    "shop.split": {"Box": "shop.till:Till", "cost": "shop.core.prices:price"},
    "shop.core": {"price": "shop.core.prices:price"},
    "shop.till": {"Drawer": "shop.till:Till"},
}
MEMBERS = {"shop.till:Till": {"sum": "total", "cash": "coins", "twice": "shop.adapters:doubled"}}


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / "shop" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "shop" / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [OldNames(MODULES, NAMES, MEMBERS), *sys.meta_path])
    yield
    for name in [name for name in sys.modules if name.split(".")[0] == "shop"]:
        del sys.modules[name]


@pytest.mark.parametrize(
    "code",
    [
        "import shop.gone.costs; found = shop.gone.costs.price",
        "import shop; found = shop.gone.costs.price",
        "from shop.gone import costs; found = costs.price",
        "from shop.gone import *; found = costs.price",
        "from shop.gone.costs import cost as found",
        "from shop.gone.costs import *; found = cost; RATE",
        "from shop.split import *; found = cost; Box",
        "from shop.merged import price as found",
        "from shop.core import price as found",
        "import pkgutil; found = pkgutil.resolve_name('shop.gone.costs.cost')",
    ],
)
def test_every_way_of_importing_finds_an_old_name(code):
    scope = {}
    exec(code, scope)
    assert scope["found"] is import_module("shop.core.prices").price


def test_patching_a_moved_module_reaches_the_real_one(monkeypatch):
    monkeypatch.setattr("shop.gone.costs.RATE", 5)
    prices = import_module("shop.core.prices")
    assert (prices.price(), prices.__spec__.name) == (5, "shop.core.prices")


def test_a_star_import_has_old_names_beside_the_listed_ones():
    scope = {}
    exec("from shop.till import *", scope)
    assert scope["Drawer"] is scope["Till"] and "Empty" not in scope


def test_an_old_name_keeps_its_meaning_where_the_new_module_reuses_it():
    assert import_module("shop.merged").tax is import_module("shop.adapters").doubled
    assert import_module("shop.core.prices").tax() == "new"


def test_nothing_is_imported_until_an_old_name_is_used():
    import_module("shop.till"), import_module("shop.core")
    assert {name for name in sys.modules if name.startswith("shop.")} == {"shop.till", "shop.core"}


@pytest.mark.parametrize("name", ["shop.never", "shop.gone.never", "shop.split:never", "shop.till:never"])
def test_a_name_that_never_existed_is_still_an_error(name):
    with pytest.raises(AttributeError, match="never"):
        pkgutil.resolve_name(name)


def test_old_members_answer():
    module = import_module("shop.till")
    till = module.Till()
    till.cash += 1
    assert (till.coins, till.sum(), till.twice(), module.Empty().sum()) == (4, 4, 8, 0)


def test_a_subclass_may_override_a_method_by_its_old_name():
    class Generous(import_module("shop.till").Till):
        def sum(self):
            return super().sum() + 10

    assert Generous().receipt() == "13 paid"
