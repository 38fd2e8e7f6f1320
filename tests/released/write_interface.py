"""Writes the newest release's folder: in a checkout of it, `pytest -n0 tests/released/write_interface.py`."""

import inspect
import json
import pkgutil

import griffe
import msgspec

from tests.released.surface import HERE, RELEASES, commands_of

FOLDER = HERE / RELEASES[-1]


def signature(function):
    """Without annotations, and with each default as the source spells it."""
    parameters = [
        inspect.Parameter(
            p.name,
            getattr(inspect.Parameter, p.kind.name.upper()),
            default=inspect.Parameter.empty if p.required or "var" in p.kind.name else Spelled(p.default),
        )
        for p in function.parameters
    ]
    return inspect.Signature(parameters)


class Spelled(str):
    __repr__ = str.__str__


def is_definition(alias):
    return callable(pkgutil.resolve_name(alias.path)) and alias.kind.value in ("class", "function")


def stub(parent):
    live = pkgutil.resolve_name(parent.path)
    if isinstance(live, msgspec.StructMeta):
        fields = (
            p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else Spelled("..."))
            for p in inspect.signature(live).parameters.values()
        )
        yield f"def __init__(self, {str(inspect.Signature(list(fields)))[1:]}: ..."
    if parent.is_class:
        inherited = [n for n, m in parent.inherited_members.items() if m.is_public and hasattr(live, n)]
        yield from [" = ".join((*inherited, "..."))] if inherited else ()
    # griffe does not see a name that is assigned by unpacking.
    yield from (f"{name} = ..." for name in getattr(live, "__all__", ()) if name not in parent.members)
    for name, member in parent.members.items():
        if (
            not member.is_public
            or (not member.is_alias and member.is_module)
            or (parent.is_class and member.inherited)
        ):
            continue
        if parent.is_module and member.is_alias and not is_definition(member):
            yield f"{name} = ..."
        elif member.is_class:
            yield f"class {name}({', '.join(map(str, member.bases))}):"
            yield from (f" {line}" for line in [*stub(member)] or ["..."])
        elif member.is_function:
            yield f"{'async ' * ('async' in member.labels)}def {name}{signature(member)}: ..."
        else:
            yield f"{name} = ..." if hasattr(live, name) else f"{name}: ..."  # the latter only on instances


def modules(module):
    yield f"# {module.path}"
    yield from stub(module)
    for name, inner in sorted(module.modules.items()):
        if not inner.is_alias and not name.startswith("_"):
            yield from modules(inner)


def test_write_the_python_interface():
    FOLDER.mkdir()  # never over one that has been released
    lines = modules(griffe.load("bot", search_paths=["."]))
    (FOLDER / "interface.txt").write_text("\n".join(lines) + "\n", "utf-8")


async def test_write_the_commands(table):
    lines = (f"{json.dumps(name)}: {json.dumps(command)}" for name, command in commands_of(table).items())
    (FOLDER / "commands.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
