"""Counts the interactions that are being worked on, to tell when the bot is behind."""

import asyncio

_MOST_AHEAD = 32  # about what a busy core gets through in half a second
_EDITS_WAIT, _LOOK_EVERY = 15.0, 0.25  # seconds
_waiting: dict[int | None, set[int]] = {}  # by server


def join(server: int | None, interaction: int) -> bool:
    """Count an interaction, and return whether it has too many ahead of it to be answered soon.

    Servers take turns, so each other server counts once, however much it has sent. An interaction's age
    would not serve: it depends on the host's clock agreeing with Discord's.
    """
    behind = _is_behind(server)
    _waiting.setdefault(server, set()).add(interaction)
    return behind


async def let_answers_go_first(server: int | None) -> None:
    """Wait while the bot is behind, though not for ever. One edit of a card then serves many changes."""
    for _ in range(int(_EDITS_WAIT / _LOOK_EVERY)):
        if not _is_behind(server):
            return
        await asyncio.sleep(_LOOK_EVERY)


def _is_behind(server: int | None) -> bool:
    return len(_waiting.get(server, ())) + len(_waiting) - (server in _waiting) >= _MOST_AHEAD


def leave(server: int | None, interaction: int) -> None:
    if own := _waiting.get(server):
        own.discard(interaction)
        if not own:
            del _waiting[server]
