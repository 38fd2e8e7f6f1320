"""What each release offered to programs and to Discord, and what would break it."""

import re
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = ("release-1", "release-2")
_GROUPS = (1, 2)  # the option types of a subcommand and of a group
_ACCESS = ("default_member_permissions", "contexts", "integration_types", "nsfw")
_LIMITS = {"min_value": max, "min_length": max, "max_value": min, "max_length": min}  # to the narrower of two


def stubs(release):
    """Each module's public names, as Python source."""
    _, *parts = re.split(r"(?m)^# (\S+)\n", (HERE / release / "interface.txt").read_text("utf-8"))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def commands_of(table):
    """The tree that is sent to Discord, by each command's full name and without descriptions."""
    tree, found = table.env.bot.tree, {}

    def add(path, node, access):
        options = node.get("options", [])
        if options and options[0]["type"] in _GROUPS:
            for inner in options:
                add(f"{path} {inner['name']}", inner, access)
        else:
            found[path] = {
                "access": access,
                "options": {option["name"]: _option(option) for option in options},
            }

    for command in tree.get_commands():
        node = command.to_dict(tree)
        add(node["name"], node, {key: node[key] for key in _ACCESS if node.get(key)})
    return found


def _option(option):
    kept = {key: option[key] for key in ("type", *_LIMITS) if option.get(key) is not None}
    kept |= {key: True for key in ("required", "autocomplete") if option.get(key)}
    return kept | ({"choices": [c["value"] for c in option["choices"]]} if option.get("choices") else {})


def broken_commands(then, now):
    for name, old in then.items():
        if name not in now:
            yield f"/{name} is gone"
            continue
        if now[name]["access"] != old["access"]:
            yield f"/{name} is offered to other people, or in other places"
        options = now[name]["options"]
        yield from (f"/{name} {option} is gone" for option in old["options"] if option not in options)
        for option, new in options.items():
            was = old["options"].get(option, new | {"required": False})
            yield from (f"/{name} {option} {fault}" for fault in _broken_option(was, new))


def _broken_option(old, new):
    if new["type"] != old["type"]:
        yield "has another type"
    if new.get("required") and not old.get("required"):
        yield "is now required"
    if old.get("autocomplete") and not new.get("autocomplete"):
        yield "lost its autocomplete"
    if "choices" in new and not ("choices" in old and set(old["choices"]) <= set(new["choices"])):
        yield "lost choices"
    for limit, narrower in _LIMITS.items():
        if limit in new and (limit not in old or narrower(old[limit], new[limit]) != old[limit]):
            yield f"has a narrower {limit}"
