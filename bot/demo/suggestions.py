"""The line on the demo's page that suggests what to try next."""

from collections.abc import Collection

# Each line is shown until someone has used its command.
_FOR_GM = (
    ("round", "Try `/round` to move the fight on."),
    ("fear", "Try `/fear troll` to bring on a second horror."),
    ("insanity", "Try `/insanity` to see what it has cost them."),
    ("undo", "Try `/undo` to take back the last step."),
    ("scene end", "Try `/scene end` to see how it all went."),
)
_FOR_PLAYER = (
    ("status", "Try `/status` to see what you must do."),
    ("roll", "Try `/roll 2d10+3` to roll any dice."),
)
_FIRST_EVENING = "Join on the card, as the GM and as a player."
_LAST = "Try `/help`, or view the game as someone else."


def suggestion(used: Collection[str], *, gm: bool, begun: bool = True) -> str:
    """Return the first suggestion whose command is not among those `used`."""
    if not begun:
        return _FIRST_EVENING
    return next((line for command, line in (_FOR_GM if gm else _FOR_PLAYER) if command not in used), _LAST)
