"""`/history` and `/insanity`: the past, in pages."""

from bot.rules.interface import Track
from bot.rules.interface.registry import rules_of
from bot.rules.model import Character, Entry
from bot.service.records.history import NEWEST, Page
from bot.ui.card import Card, colour
from bot.ui.cards import records
from bot.ui.cards.parts import event_lines, fight_buttons
from bot.ui.controls import Verb, button
from bot.ui.pictures import timeline
from bot.ui.text import bare, bold, dotted, label, plain, said, say
from bot.words import Plural, Term, Verbatim

_PAGE_TEXT = 3000  # characters, after which a page ends early
_BAR = 12


def changes(page: Page, *, turned: bool = False) -> Card:
    card = Card(dotted(say("History"), plain(page.character.name) if page.character else ""), replaces=turned)
    used = last = 0
    made: dict[int, list[str]] = {}
    for entry in page.entries:
        lines = [_byline(entry), *map(event_lines.sentence, entry.events)]
        used += sum(map(len, lines))
        if card.sections and used > _PAGE_TEXT:
            break
        card.add(
            dotted(
                say("Change {number}: {action}", number=entry.number, action=Term(entry.action)),
                say("undone") if entry.undone else "",
            ),
            lines,
        )
        last = entry.number
        if entry.author:
            made.setdefault(entry.author, []).append(str(entry.number))
    card.mentions = [
        said(
            Plural(
                "{user} made change {numbers}",
                "{user} made changes {numbers}",
                len(numbers),
                user=Verbatim(f"<@{author}>"),
                numbers=Verbatim(", ".join(numbers)),
            )
        )
        for author, numbers in made.items()
    ]
    if not page.entries:
        card.lines.append(say("Nothing has happened yet. Start with `/fear dragon`."))
    at = page.campaign, page.character.id if page.character else 0
    if page.more or len(card.sections) < len(page.entries):
        card.buttons.append(button(label("Older"), Verb.HISTORY, *at, last))
    if turned:
        card.buttons.append(button(label("Newest"), Verb.HISTORY, *at, NEWEST))
    return card


def sanity(pages: list[Page]) -> Card:
    state, campaign = pages[0].state, pages[0].campaign
    characters = [page.character for page in pages if page.character]
    track = Track.of(rules_of(state))
    card = Card(said(track.title))
    for page, character in zip(pages, characters, strict=True):
        lines = [
            _bar(track, character),
            *_lifetime(track, character),
            *(
                event_lines.with_note(track.affliction_of(character, name), character, name)
                for name in track.afflictions(character)
            ),
        ]
        lines += event_lines.kept(rules_of(state), character)
        lines += [
            event_lines.above_dice(
                dotted(
                    bold(track.change(event.gains[track.key])), event_lines.cause(event), f"<t:{entry.at}:d>"
                ),
                event,
                duration=False,
            )
            for entry in page.entries
            for event in reversed(entry.events)
            if event.gains.get(track.key)
        ]
        card.add(
            dotted(
                plain(character.name),
                say("retired") * character.retired,
                *map(said, track.verdicts(character)),
                said(track.amount(track.points(character))),
            ),
            lines,
        )
        if page.more:
            older = label("Older") if len(pages) == 1 else label("Older: {name}", name=character.name)
            card.buttons.append(button(older, Verb.LEDGER, campaign, character.id, page.entries[-1].number))
    if not any(page.entries for page in pages) and any(track.lifetime(character) for character in characters):
        card.footer = label("Name a character to see where their points came from.")
    edges = [(track.points(c), edge) for c in characters if (edge := track.threshold(c))]
    if edges:
        card.colour = colour(max(min(points / edge, 1) for points, edge in edges))
    fight_buttons.add_insanity_offers(card, campaign, state, characters)
    return records.looked_up(card, state, characters)


def pictured(page: Page) -> tuple[str, bytes]:
    """Keep it off the event loop."""
    track, character, course = Track.of(rules_of(page.state)), page.character, page.course
    assert character and course
    moments = [m.but(afflictions=tuple(bare(Term(name)) for name in m.afflictions)) for m in course.moments]
    title = bare(Verbatim("{}: {}", track.points_title, character.name))
    edge = track.threshold(character)
    picture = timeline.draw(title, course.but(moments=moments), edge, label("A gain to here brings a test"))
    return "points.png", picture


def _byline(entry: Entry) -> str:
    return dotted(
        "" if entry.author else say("author unknown"), f"<t:{entry.at}:f>", say("imported") * entry.imported
    )


def _lifetime(track: Track, character: Character) -> list[str]:
    gained = track.lifetime(character)
    return [say("Gained in all: {points}", points=track.amount(gained))] * (gained != track.points(character))


def _bar(track: Track, character: Character) -> str:
    points, edge = track.points(character), track.threshold(character)
    if edge is None:
        return said(track.without_threshold(character))
    cells = min(edge, _BAR)
    full = min(points * cells // edge, cells)
    if points < edge:
        distance = Plural(
            "{count} more point brings a test, at {threshold}.",
            "{count} more points bring a test, at {threshold}.",
            edge - points,
            threshold=edge,
        )
    else:
        distance = Plural(
            "Any gain brings a test, from {count} point on.",
            "Any gain brings a test, from {count} points on.",
            edge,
        )
    return f"{'■' * full}{'□' * (cells - full)}\n{said(distance)}"
