"""Resolve the `source` option of `/fear` to a source in the scene, a creature or a new name."""

from collections.abc import Collection, Iterable

from bot import languages
from bot.errors import Refusal
from bot.rules.interface import CreatureRules, RuleSet
from bot.rules.interface.registry import rules_of
from bot.rules.model import Bestiary, Campaign, Creature, Source
from bot.rules.model.bestiary import is_built_in, spellings
from bot.rules.text import names
from bot.rules.text.translated_input import stem as stem_of
from bot.service.core import CallerContext, secrecy
from bot.words import NOTHING, Term, Words, either, joined

_MOST_GUESSES = 4
_MOST_WORDS = 12
_SHORT = 4  # letters of a stem, which may be only the start of a word


class Unknown(Exception):
    """The text is a near miss, or has no rating where the rules need one."""

    def __init__(self, name: str, guesses: list[str], unrated: Words | None = None) -> None:
        self.name, self.guesses, self.unrated = name, guesses, unrated


def scene_label(name: str) -> Words:
    return joined(" · ", [name, Words("in the scene")])


def label(creature: Creature, rules: RuleSet) -> Words:
    return joined(" · ", [Term(creature.name), CreatureRules.of(rules).strength(creature, brief=True)])


def unlabelled(seat: CallerContext, text: str) -> str:
    """Return the name in an autocomplete label, which some clients send in place of the value."""
    text, known = names.tidy(text), secrecy.bestiary_of(seat.known)
    name = text.rpartition(" · ")[0]
    if not name or known.exactly(text):
        return text
    return name if known.exactly(name) or names.matches(name, secrecy.labelled(seat.known)) else text


def identify(
    seat: CallerContext,
    text: str,
    rating: int | None,
    hidden: bool | None,
    *,
    openly: bool = False,
    by_full_name: bool = True,
    as_typed: bool = False,
    terror: bool = False,
    named: Collection[int] = (),
) -> tuple[Source | Creature, list[Words]]:
    """Return the source or creature that the text means, and any remarks for the GM.

    The search covers what the caller may see, or with `openly`, what all players may see.
    With `by_full_name`, a GM's test uses the GM's rating and can name an unrevealed creature.
    The `named` characters are those who would test.
    """
    text, rules = unlabelled(seat, text), _with_present(seat.state, named)
    labels, known = secrecy.labelled(seat.known), secrecy.bestiary_of(seat.known)
    openly = openly and not comes_hidden(seat, (known.exactly(text) or Creature(text)).name, hidden)
    if hidden is not None and seat.named_gm:
        labels = {label: s for label, s in labels.items() if (s.id in seat.state.secrets) == hidden}
    spoken = _public_bestiary(seat) if openly else known
    true = secrecy.bestiary_of(seat.state) if openly and by_full_name and rating is None else spoken

    def in_scene(creature: str) -> Source | None:
        return next((s for s in labels.values() if names.key(s.creature) == names.key(creature)), None)

    def as_rated(name: str) -> Creature | None:
        return true.creatures.get(names.key(name)) or spoken.creatures.get(names.key(name))

    found: Source | Creature | None = next(
        (s for label, s in labels.items() if names.key(text) in names.keys(label)), None
    )
    if listed := true.exactly(text) or spoken.exactly(text):
        found = found or as_rated(listed.name)
    found = found or next(filter(None, map(in_scene, spellings(text))), None)
    if not isinstance(found, Source):
        found = CreatureRules.of(rules).from_sheets(text, found) or found
    guesses: list[str] = []
    if found is None and rating is None and not as_typed:
        seen = {label: s for label, s in labels.items() if not (openly and s.id in seat.known.secrets)}
        taken, guesses = _matching_creatures(text, spoken, seen)
        if openly and seat.named_gm and not taken:
            # An inexact name matches a secret creature only if the test will stay hidden.
            secret, more = _matching_creatures(text, known, labels)
            taken = secret if secret and in_scene(secret) else None
            guesses = _unique([*more, *guesses])
        found = (in_scene(taken) or as_rated(taken)) if taken else None
    if isinstance(found, Creature):
        found = in_scene(found.name) or found
    if isinstance(found, Source):
        return seat.state.here.sources[found.id], []
    if rating is not None:
        return CreatureRules.of(rules).rated(found or _improvised(text), rating, terror), []
    if found:
        if why := CreatureRules.of(rules).unrated(found):
            raise Unknown(found.name, [], why)
        return found, []
    new = _improvised(text)
    if (why := CreatureRules.of(rules).unrated(new)) or guesses:
        raise Unknown(new.name, (guesses or _resembling(text, known))[:_MOST_GUESSES], why)
    alike = _resembling(text, spoken)[:3]
    guess = Words("Did you mean {names}?", names=either(map(Term, alike))) if alike else NOTHING
    return new, [joined(" ", [Words("This is not in the bestiary."), guess])]


def comes_hidden(seat: CallerContext, creature: str, hidden: bool | None) -> bool:
    """Return whether a new one would be hidden. Without the option, a GM's is as secret as the last."""
    return secrecy.stays_hidden(creature, seat.known) if hidden is None else hidden


def _with_present(state: Campaign, named: Collection[int]) -> RuleSet:
    """Return the rules, for which only the named characters are present, if any are named."""
    if not named:
        return rules_of(state)
    moved = {id: c.but(away=id not in named) for id, c in state.characters.items() if c.away == (id in named)}
    return rules_of(state.but(characters=state.characters | moved))


def _improvised(text: str) -> Creature:
    if "," in text:
        raise Refusal("{name} has a comma, and is in no bestiary. Name one source at a time.", name=text)
    return Creature(names.clean_name(text))


def _public_bestiary(seat: CallerContext) -> Bestiary:
    """Return the bestiary that players see, without creatures that the caller knows were removed."""
    public, own = seat.public, seat.known.creatures
    kept = {name: c for name, c in public.creatures.items() if name in own or is_built_in(name)}
    return secrecy.bestiary_of(public.but(creatures=kept))


def _matching_creatures(
    text: str, bestiary: Bestiary, labels: dict[str, Source]
) -> tuple[str | None, list[str]]:
    """Return the creature that the text clearly means, if any, and a list of likely matches."""
    named = {name: creature.name for name, creature in bestiary.named().items()}
    named = {form: s.creature for label, s in labels.items() for form in names.keys(label)} | named
    if started := _unique(named[name] for name in names.matches(text, named)):
        if languages.current().entries:  # a plural may begin just one compound: Dämonen, Dämonenprinz
            started = _unique([*started, *(named[name] for name in _sharing_a_stem(text, named))])
        return started[0] if len(started) == 1 else None, started
    words = [] if names.MENTION.search(text) else names.key(text).split()[-_MOST_WORDS:]
    mentioned, end = [], len(words)
    # From the last word back, longest name first: a zombie dragon is neither a zombie nor a dragon.
    while end:
        for start in range(end):
            phrase = " ".join(words[start:end])
            if creature := bestiary.exactly(phrase) or bestiary.exactly(f"the {phrase}"):
                # Elsewhere the noun may come first, and a plural follow it: tueur de trolls.
                sure = phrase in named or not languages.current().entries
                mentioned.append((creature.name, end if sure else 0))
                end = start
                break
        else:
            end -= 1
    meant = _unique(name for name, _ in mentioned)
    # A red dragon is a dragon, but a troll slayer is no troll.
    if len(meant) == 1 and mentioned[0][1] == len(words):
        return meant[0], meant
    bare = spellings(text)[1]
    close = [*names.matches(bare, named), *names.misspelt(bare, named), *names.misspelt(text, named)]
    close += names.misspelt(words[-1], named, 82) if words else []
    return None, _unique([*meant, *(named[name] for name in close)])


def _sharing_a_stem(text: str, named: Iterable[str]) -> list[str]:
    stem = stem_of(text)
    return [name for name in named if name.startswith(stem)] if len(stem) > _SHORT else []


def _resembling(text: str, bestiary: Bestiary) -> list[str]:
    named = bestiary.named()
    return _unique(named[name].name for name in names.near(text, named, _MOST_GUESSES))


def _unique(found: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(found))
