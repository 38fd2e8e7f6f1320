"""Counts the interactions that are being worked on, to tell when the bot is behind."""

_MOST_AHEAD = 32  # about what a busy core gets through in half a second
_waiting: dict[int | None, set[int]] = {}  # by server


def join(server: int | None, interaction: int) -> bool:
    """Count an interaction, and return whether it has too many ahead of it to be answered soon.

    Servers take turns, so each other server counts once, however much it has sent. An interaction's age
    would not serve: it depends on the host's clock agreeing with Discord's.
    """
    own = _waiting.setdefault(server, set())
    ahead = len(own) + len(_waiting) - 1
    own.add(interaction)
    return ahead >= _MOST_AHEAD


def leave(server: int | None, interaction: int) -> None:
    if own := _waiting.get(server):
        own.discard(interaction)
        if not own:
            del _waiting[server]
