"""Active effects: the changes that Foundry lays over an actor's stored numbers each time it loads them."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from bot.files.importing.foundry.actors import ActiveEffect, Actor, Data, Item, at

# In Foundry's order. Its version 14 names the modes that the others number.
_MODES: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, value: value,
}
_NUMBERED = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_SCRIPTED = re.compile(
    r"characteristics(?:\.\w{1,3}|\[[^\]]{1,30}\])\.(?:initial|modifier|advances|value|bonus)\s{0,3}[-+*/]?=[^=]"
)
_ONCE = ("immediate", "oneTime", "addItems", "manual", "invoke", "deleteEffect")  # their results are stored
_COUNTS = re.compile(r"characteristics\.(\w+\.(value|current|initial|advances|modifier)|(wp|t)\.bonus(Mod)?)")
_HUGE = 10**9


def apply(actor: Actor, numbers: dict[str, int]) -> list[str]:
    """Apply the actor's effects to `numbers`, and return the titles of those that could not be worked out."""
    unread, steps = [], []
    for effect in _in_force(actor):
        if _is_scripted(effect):
            unread.append(effect.title)
        for change in _changes(effect):
            path = _path(change)
            mode = str(change.get("type") or _NUMBERED.get(str(change.get("mode", 2)).removesuffix(".0")))
            value = re.fullmatch(r"\s*([+-]?[0-9]{1,9})(?:\.0)?\s*", str(change.get("value")))
            if path in numbers and value and mode in _MODES:
                steps.append((mode, path, int(value[1])))
            elif path in numbers or _COUNTS.fullmatch(path):
                unread.append(effect.title)
    for mode, path, amount in sorted(steps, key=lambda step: list(_MODES).index(step[0])):
        numbers[path] = max(-_HUGE, min(_MODES[mode](numbers[path], amount), _HUGE))
    return list(dict.fromkeys(unread))


def changes_any(item: Item, numbers: dict[str, int]) -> bool:
    return any(_path(change) in numbers for effect in item.effects or () for change in _changes(effect))


def _path(change: Data) -> str:
    return str(change.get("key")).removeprefix("system.").removeprefix("data.")


def _in_force(actor: Actor) -> Iterator[ActiveEffect]:
    """Yield the active effects. If an old export copied an item's to the actor, only the copy counts."""
    active = {id(item) for item in actor.active()}
    held = {
        (item_number, n): (item, e)
        for item_number, item in enumerate(actor.items)
        for n, e in enumerate(item.effects or ())
    }
    originals: dict[tuple[str | None, str], list[tuple[int, int]]] = defaultdict(list)
    for place, (item, effect) in held.items():
        if _transfers(item, effect):
            originals[item.id, effect.title].append(place)
            originals[None, _identity(effect)].append(place)
    for effect in actor.effects or ():
        source = (effect.origin or "").rpartition(".")[2]
        candidates = originals.get((source, effect.title)) or originals.get((None, _identity(effect))) or []
        original = None
        while candidates and not original:
            original = held.pop(candidates.pop(), None)
        if not effect.disabled and (not original or id(original[0]) in active):
            yield effect
    for item, effect in held.values():
        if id(item) in active and not effect.disabled and _transfers(item, effect):
            yield effect


def _changes(effect: ActiveEffect) -> list[Data]:
    changes = effect.changes or at(effect.system, "changes")
    return [change for change in changes if isinstance(change, dict)] if isinstance(changes, list) else []


def _identity(effect: ActiveEffect) -> str:
    changes = [(_path(c), str(c.get("value"))) for c in _changes(effect)]
    return repr((effect.title, changes))


def _transfers(item: Item, effect: ActiveEffect) -> bool:
    """Return whether the effect acts on its owner, and not on a spell's target."""
    worn = any(at(item.parts, word, "value") or item.parts.get(word) is True for word in ("equipped", "worn"))
    wearable = "equipped" in item.parts or "worn" in item.parts
    if how := at(effect.system, "transferData") or at(effect.flags, "wfrp4e", "applicationData"):
        on_owner = at(how, "type") in (None, "document") and at(how, "documentType") in (None, "Actor")
        return on_owner and (worn or not wearable or not at(how, "equipTransfer"))
    if application := at(effect.flags, "wfrp4e", "effectApplication"):
        return application == "actor" or (application == "equipped" and worn)
    return effect.transfer is not False


def _is_scripted(effect: ActiveEffect) -> bool:
    flags = at(effect.flags, "wfrp4e")
    scripts = at(effect.system, "scriptData") or at(flags, "scriptData")
    if not isinstance(scripts, list):
        scripts = [{"trigger": at(flags, "effectTrigger"), "script": at(flags, "script")}]
    # A script that is kept elsewhere cannot be read, but its trigger tells what it is for.
    return any(
        at(script, "trigger") == "computeCharacteristics"
        or (at(script, "trigger") not in _ONCE and _SCRIPTED.search(str(at(script, "script"))))
        for script in scripts
    )
