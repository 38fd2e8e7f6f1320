"""Cutting a card into messages that Discord will take."""

import io
from collections.abc import Iterator
from typing import Any, TypeVar

import discord

from bot.pacing import pausing
from bot.ui.card import Card
from bot.ui.controls import view_of
from bot.ui.sending.command_mentions import linked
from bot.ui.text import GAP, clip, label, size

T = TypeVar("T")
_CONTENT = 2000
_DESCRIPTION, _FIELD, _FIELDS, _HEADING, _EMBED = 4000, 1024, 25, 256, 6000
_MOST_PAGES = 12
_MOST_PINGS = 80  # to a message


def pages_of(card: Card, least: int, most: int = _MOST_PAGES) -> list[dict[str, Any]]:
    """Return `messages_of` a card that must fill messages already in the channel. Spare ones come first."""
    messages = messages_of(card, most)
    return [*({"content": "…"} for _ in range(least - len(messages))), *messages]


def messages_of(card: Card, most: int = _MOST_PAGES) -> list[dict[str, Any]]:
    """The arguments for each send. The buttons and the file ride on the last embed."""
    embeds, file = _embeds(card), card.file
    if len(embeds) > most and not file:
        whole = [
            card.title,
            *card.lines,
            *(line for heading, lines in card.sections for line in ("", heading, *lines)),
        ]
        embeds, file = embeds[:1], ("in-full.md", "\n".join(whole).encode())
        embeds[0].set_footer(text=label("Too long for the channel: the file has all of it."))
    messages: list[dict[str, Any]] = [{"embed": embed} for embed in embeds]
    for page, block in enumerate(_blocks(card.mentions, _CONTENT)):
        if page == len(messages):
            messages.append({})
        messages[page]["content"] = block
    last = messages[len(embeds) - 1]
    if card.buttons:
        last["view"] = view_of(card.buttons)
    if file:
        last["file"] = discord.File(io.BytesIO(file[1]), file[0])
        if file[0].endswith(".png"):
            embeds[-1].set_image(url=f"attachment://{file[0]}")
    for users in batches(card.pings, _MOST_PINGS):
        if "content" in messages[-1]:
            messages.append({})
        messages[-1]["content"] = " ".join(f"<@{user}>" for user in users)
        messages[-1]["allowed_mentions"] = discord.AllowedMentions(users=list(map(discord.Object, users)))
    return messages


def batches(items: list[T], most: int) -> list[list[T]]:
    return [items[start : start + most] for start in range(0, len(items), most)]


def _blocks(lines: list[str], most: int) -> Iterator[str]:
    """Yield the lines in blocks of at most this size. Only these parts of a message can show a mention."""
    block: list[str] = []
    used = 0
    for written in pausing(lines):
        whole = linked(written)
        whole = whole if size(whole) <= most else written  # plain names lose less than a cut does
        for line in [whole] if size(whole) <= most else (clip(part, most) for part in whole.split("\n")):
            if block and used + size(line) > most:
                yield "\n".join(block)
                block, used = [], 0
            block.append(line)
            used += size(line) + 1
    if block:
        yield "\n".join(block)


def _continued(heading: str) -> str:
    """The heading has been escaped already."""
    return clip(label("{heading} (continued)", heading=clip(heading, _HEADING - 12)), _HEADING)


def _embeds(card: Card) -> list[discord.Embed]:
    title, footer = clip(card.title, _HEADING - 12), clip(card.footer, 200)
    room = _EMBED - size(title) - size(footer) - 60
    blocks, sections = (
        [block.rstrip(f"\n{GAP}") for block in _blocks(card.lines, _DESCRIPTION)],
        card.sections,
    )
    if len(blocks) == 2 and sum(map(size, blocks)) <= room - 20:
        # What a description cannot hold may still fit the message, in fields with no name.
        rest = blocks[1].split("\n")
        if max(map(size, rest)) <= _FIELD:
            blocks, sections = blocks[:1], [(GAP, rest), *sections]
    embeds = [discord.Embed(description=block) for block in blocks] or [discord.Embed()]
    used = size(embeds[-1].description or "")
    fields = 0
    for heading, lines in sections:
        for index, block in enumerate(_blocks(lines, _FIELD)):
            name = _continued(heading) if index and heading != GAP else clip(heading, _HEADING - 12)
            if used + size(name) + size(block) > room or fields == _FIELDS:
                embeds.append(discord.Embed())
                used = fields = 0
            embeds[-1].add_field(name=name, value=block, inline=False)
            used, fields = used + size(name) + size(block), fields + 1
    for number, embed in enumerate(embeds, 1):
        embed.title = (f"{title} ({number}/{len(embeds)})" if len(embeds) > 1 else title) or None
        embed.colour = card.colour
    if footer:
        embeds[-1].set_footer(text=footer)
    return embeds
