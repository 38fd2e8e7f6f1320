"""The line on the demo's page that suggests what to try next."""

from collections.abc import Collection

from bot.rules.model import Campaign

THREAD = "cellar"

# Each line is shown until someone has used its command.
_FOR_GM = (
    ("round", "Try `/round` to move the fight on."),
    ("fear", "Try `/fear troll` to bring on a second horror."),
    ("insanity", "Try `/insanity` to see what it has cost them."),
    ("test", "Try `/test perc` to see what fear does to any roll."),
    ("scene split", "Try `/scene split Hans` to give him a scene here."),
    ("scene merge", "Try `/scene merge` to bring the party together."),
    ("scene end", "Try `/scene end` to see how it all went."),
    ("undo", "Try `/undo` to take back the last step."),
)
_FOR_PLAYER = (
    ("status", "Try `/status` to see what you must do."),
    ("roll", "Try `/roll 2d10+3` to roll any dice."),
)
_TYPED_IN = {"scene split": THREAD, "scene merge": "table"}
NEED_THE_SAMPLE_PARTY = ("test", *_TYPED_IN)
_LAST = "Try `/help`, or view the game as someone else."


def before_the_first_test(state: Campaign, *, gm: bool) -> str:
    """Return the next step on the welcome card."""
    if gm:
        return "Press Start the test." if state.party else "Press Try it alone, or view as a player and Join."
    return "Join, or view as the GM to start the test." if state.party else "Press Join to add a character."


def suggestion(used: Collection[str], *, gm: bool, channel: str = "table") -> str:
    """Return the first suggestion whose command is not among those `used`, or the way to its channel."""
    for command, line in _FOR_GM if gm else _FOR_PLAYER:
        if command not in used:
            place = _TYPED_IN.get(command, channel)
            return line if place == channel else f"Open the {place} tab, at the top."
    return _LAST
