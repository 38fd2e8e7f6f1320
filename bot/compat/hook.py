"""An import hook that serves old names. mypy cannot see them, so the product cannot use them."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

Rows = dict[str, str]


class OldNames(Loader):
    """Finds and loads the modules that the tables mention, and leaves all others to Python."""

    def __init__(self, modules: Rows, names: dict[str, Rows], members: dict[str, Rows]) -> None:
        self.modules, self.names, self.members = modules, names, members
        self.attributes: dict[str, Rows] = {path.partition(":")[0]: {} for path in members}
        for old in (*modules, *names):
            for module in (old, modules.get(old, old)):
                self.attributes.setdefault(module, {}).update(names.get(old, {}))
            while "." in old:  # a module is also an attribute of its package
                package, _, name = old.rpartition(".")
                self.attributes.setdefault(package, {}).setdefault(name, f"{old}:")
                old = package

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self.attributes:
            return None
        spec = None if name in self.modules else PathFinder.find_spec(name, path)
        if not (spec and spec.origin):  # a folder with only a stale __pycache__ has no origin
            return ModuleSpec(name, self, is_package=True)
        spec.loader = _RealModule(name, spec.origin, self)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        """Load a path that has no file."""
        old = module.__name__
        if new := self.modules.get(old):
            base, rows = import_module(new), self.names.get(old, {})
            reused = [n for n in rows if n in vars(base) and vars(base)[n] is not resolve_name(rows[n])]
            if not reused:
                sys.modules[old] = base
                return
            # An old name means something else in the new module, so they cannot be one object.
            kept = {name: f"{new}:{name}" for name in vars(base) if name[0] != "_"}
            self.attributes[old] = self.attributes[new] | kept | rows
        self.add_old_names(module)

    def add_old_names(self, module: ModuleType) -> None:
        """Give the module and its classes their old names."""
        rows, own = self.attributes[module.__name__], vars(module)

        def old_name(name: str) -> Any:
            if name == "__all__":
                return sorted({*rows, *(name for name in own if name[0] != "_")})
            if name not in rows:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return resolve_name(rows[name])

        if rows:
            own["__getattr__"] = old_name
            if own.get("__all__"):
                own["__all__"] = sorted({*own["__all__"], *rows})
        for path, members in self.members.items():
            if path.startswith(f"{module.__name__}:"):
                _add_old_members(own[path.partition(":")[2]], members)


class _RealModule(SourceFileLoader):
    def __init__(self, name: str, path: str, old_names: OldNames) -> None:
        super().__init__(name, path)
        self.old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self.old_names.add_old_names(module)
        if self.name == "bot.rules":  # these change its classes, which no table can say
            import_module("bot.compat.fields")
            import_module("bot.compat.rule_sets")


class _OldMember:
    """Forwards to an attribute that instances set for themselves, or to a function or property elsewhere."""

    def __init__(self, new: str) -> None:
        self.new = new

    def __get__(self, instance: object, owner: type) -> Any:
        if ":" in self.new:
            return resolve_name(self.new).__get__(instance, owner)
        return self if instance is None else getattr(instance, self.new)

    def __set__(self, instance: object, value: object) -> None:
        setattr(instance, self.new, value)


def _add_old_members(base: Any, members: Rows) -> None:
    """Make both names mean the same in the class and its subclasses, whichever of them one overrides."""

    def mirror(cls: Any) -> None:
        for old, new in members.items():
            for defined, missing in ((new, old), (old, new)):
                if defined in vars(cls) and missing not in vars(cls) and ":" not in new:
                    setattr(cls, missing, vars(cls)[defined])
        for subclass in cls.__subclasses__():
            mirror(subclass)

    def on_subclass(cls: type, /, **options: Any) -> None:
        (own_hook.__get__(None, cls) if own_hook else super(base, cls).__init_subclass__)(**options)
        mirror(cls)

    own_hook = vars(base).get("__init_subclass__")
    base.__init_subclass__ = classmethod(on_subclass)
    mirror(base)
    for old, new in members.items():
        if old not in vars(base):
            setattr(base, old, _OldMember(new))
