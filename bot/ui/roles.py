"""A caller's roles. Each interaction lists them, but discord.py shows only those of a server in its cache.

A server is not there while the bot starts, and never is if it has the commands without the bot user.
"""

import discord
import msgspec
from cachetools import FIFOCache


class _Member(msgspec.Struct):
    roles: frozenset[int] = frozenset()


class _Interaction(msgspec.Struct):
    id: int
    member: _Member = msgspec.field(default_factory=_Member)


class _Frame(msgspec.Struct):
    t: str | None = None
    d: msgspec.Raw = msgspec.Raw()


_FRAME, _INTERACTION = msgspec.json.Decoder(_Frame), msgspec.json.Decoder(_Interaction, strict=False)
_heard: FIFOCache[int, frozenset[int]] = FIFOCache(2000)  # by interaction


def note_frame(text: str) -> None:
    """Remember the caller's roles from a raw gateway frame, before discord.py handles it."""
    frame = _FRAME.decode(text)
    if frame.t == "INTERACTION_CREATE":
        interaction = _INTERACTION.decode(frame.d)
        _heard[interaction.id] = interaction.member.roles


def held(interaction: discord.Interaction, member: discord.Member) -> frozenset[int]:
    # The demo has a cache and no gateway. @everyone has the server's id.
    cached = (role.id for role in member.roles)
    return frozenset((*_heard.get(interaction.id, cached), member.guild.id))
