"""`python -m tests.released.compare`: what breaks a release's Python interface, by what imports and binds."""

import ast
import dis
import importlib
import inspect
import sys
from contextlib import suppress

from tests.released.surface import RELEASES, stubs


def calls(arguments):
    """The fullest call by position, the fullest by name, and the barest, each argument being its own name."""
    only, either = ([a.arg for a in group] for group in (arguments.posonlyargs, arguments.args))
    if either[:1] == ["self"]:  # nobody passes it by name
        only, either = ["self"], either[1:]
    named = {a.arg: a.arg for a in arguments.kwonlyargs}
    more = ["*"] if arguments.vararg else []
    yield [*only, *either, *more], named | ({"anything_else": "**"} if arguments.kwarg else {})
    yield only, {name: name for name in either} | named
    required = len(only) + len(either) - len(arguments.defaults)
    needed = zip(named, arguments.kw_defaults, strict=True)
    yield [*only, *either][:required], {name: name for name, default in needed if default is None}


def defaults(arguments):
    """The defaults that were written as literals, by argument."""
    positional = zip(reversed(arguments.posonlyargs + arguments.args), arguments.defaults[::-1], strict=False)
    for argument, default in (*positional, *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)):
        with suppress(ValueError):
            if (value := ast.literal_eval(default)) is not ...:
                yield argument.arg, value


def check_function(node, owner):
    live = owner if node.name == "__init__" else getattr(owner, node.name)
    live = getattr(live, "callback", getattr(live, "coro", live))  # a slash command, or a loop
    if node.name == "__init__" or inspect.ismethod(live):
        (node.args.posonlyargs or node.args.args).pop(0)  # Python passes `self` or `cls`
    signature = inspect.signature(live)
    for args, kwargs in calls(node.args):
        bound = signature.bind(*args, **kwargs).arguments
        moved = [a.arg for a in node.args.args if a.arg in args and bound.get(a.arg, a.arg) != a.arg]
        assert not moved, "these arguments have changed places"
    for name, default in defaults(node.args):
        now = signature.parameters.get(name)
        assert now is None or now.default == default, f"the default of {name} has changed"


def instances_have(owner, name):
    """Whether the class has the attribute, declares it, or sets it in a method."""
    methods = (m for base in owner.__mro__ for m in vars(base).values() if inspect.isfunction(m))
    steps = (step for method in methods for step in dis.get_instructions(method))
    return (
        hasattr(owner, name)
        or any(name in inspect.get_annotations(base) for base in owner.__mro__)
        or any((step.opname, step.argval) == ("STORE_ATTR", name) for step in steps)
    )


def broken(body, owner, path):
    for node in body:
        try:
            match node:
                case ast.Assign(targets=[ast.Name(id="__all__")]):
                    pass  # the names in it are checked, and the list itself offers nothing
                case ast.Assign(targets=targets):
                    for name in (target.id for target in targets):
                        getattr(owner, name)
                case ast.AnnAssign(target=ast.Name(id=name)) if inspect.isclass(owner):
                    assert instances_have(owner, name), "instances no longer have it"
                case ast.ClassDef(name=name):
                    live = getattr(owner, name)
                    assert inspect.isclass(live), "it is no longer a class"
                    yield from broken(node.body, live, f"{path}.{name}")
                    bases = [getattr(owner, b.id, object) for b in node.bases if isinstance(b, ast.Name)]
                    assert all(issubclass(live, b) for b in bases if inspect.isclass(b)), "it has lost a base"
                case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                    check_function(node, owner)
        except (AttributeError, TypeError, AssertionError) as error:
            yield f"{path}.{name}: {error}"


def breakages(release):
    for name, stub in stubs(release).items():
        try:
            module = importlib.import_module(name)
        except ImportError as error:
            yield f"{name}: {error}"
        else:
            yield from broken(ast.parse(stub).body, module, name)


if __name__ == "__main__":
    sys.exit("\n".join(f"{release}: {fault}" for release in RELEASES for fault in breakages(release)) or None)
