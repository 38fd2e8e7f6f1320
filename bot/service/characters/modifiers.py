"""`/modifier`: the GM's blessings, speeches, drink, phobias and frenzies."""

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.engine import modifiers
from bot.rules.interface import Step
from bot.rules.model import Campaign, Character, Modifier, families, ref
from bot.rules.model.events import ModifierAdded
from bot.rules.model.modifier import named
from bot.rules.text import names
from bot.service.core import CallerContext, ChangeContext, Completions, Who, secrecy
from bot.service.core.completions import among
from bot.words import Term, Words, either, joined

_GM_ONLY = Words("Only a GM can add or remove a passing modifier.")


def add(
    turn: ChangeContext,
    who: Who,
    amount: int = 0,
    immune: bool = False,
    rounds: int | None = None,
    against: str | None = None,
    lasting: bool = False,
    reason: str | None = None,
) -> None:
    """Give characters a modifier, replacing any with the same reason and foe."""
    turn.require_gm(_GM_ONLY)
    turn.require_options(modifier=amount)
    if bool(amount) == immune:
        raise Refusal("Give either an `amount`, such as 10 or -20, or `immune:True`.")
    if rounds is not None:
        limits.within(Words("Rounds"), rounds, 1, limits.ROUNDS)
    new = Modifier(amount, immune, rounds or 0, lasting=lasting, reason=names.clean_note(reason))
    new = _with_foe(turn, new, against) if against else new

    def give(character: Character) -> Step:
        same = [m for m in character.modifiers if new.reason and _identity(m) == _identity(new)]
        kept = tuple(modifier for modifier in character.modifiers if modifier not in same)
        if len(kept) >= limits.MODIFIERS:
            raise Refusal(
                "{name} has {most} modifiers, which is the limit. Use `/modifier remove` first.",
                name=character.name,
                most=limits.MODIFIERS,
            )
        renewed = modifiers.ending(turn.state, character.but(modifiers=(*character.modifiers, new)), same)
        return Step(renewed.character, *renewed.events, ModifierAdded(ref(character), modifier=new))

    turn.for_each(turn.who(who), lambda character: Step(modifiers.apply(turn.play, give(character))))


def _identity(modifier: Modifier) -> tuple[str, str]:
    return names.key(modifier.reason), names.key(modifier.against)


def _with_foe(turn: ChangeContext, modifier: Modifier, typed: str) -> Modifier:
    known = _foe(turn.public, typed)
    if not (foe := known or _foe(turn.known, typed)):
        unknown = Words("No creature or family is called “{name}”.", name=names.tidy(typed))
        guesses = names.near(typed, _foes(turn.known))
        advice = Words("Pick one from the list as you type, or add it with `/creature add`.")
        raise Refusal(
            joined(
                " ", [unknown, Words("Did you mean {names}?", names=either(guesses)) if guesses else advice]
            )
        )
    # A name stays secret even if a player has guessed it.
    if known and secrecy.is_guess(known, turn.state) and not turn.record.open:
        known = None
    # Hide any foe: hiding only those that match a hidden source would reveal that source.
    hidden = tuple(id for id in turn.state.here.sources if id in turn.state.secrets)
    if hidden or not known:
        turn.typed_a_secret = True
        turn.hints.append(
            Words(
                "The players are not told that it is against {foe}, which might give a secret away. "
                "They do see the `reason`.",
                foe=Term(foe),
            )
        )
    return modifier.but(against=foe, unshown=not known, hidden=hidden)


def _foe(state: Campaign, typed: str) -> str | None:
    bestiary = secrecy.bestiary_of(state)
    if family := families.named(typed, families.among(bestiary.creatures.values())):
        return family
    if creature := bestiary.exactly(typed):
        return creature.name
    unlisted = (source.creature for source in state.here.present if source.creature != secrecy.UNSEEN)
    return next((name for name in unlisted if names.key(name) == names.key(typed)), None)


def _foes(state: Campaign) -> list[str]:
    creatures = secrecy.bestiary_of(state).creatures.values()
    return [Term(name) for name in (*families.among(creatures), *(creature.name for creature in creatures))]


def remove(turn: ChangeContext, who: Who, reason: str | None = None) -> None:
    turn.require_gm(_GM_ONLY)

    def take(character: Character) -> Step:
        held = list(character.modifiers)
        if not held:
            raise Refusal("{name} has no passing modifier.", name=character.name)
        meant = _matching_modifiers(turn, character, reason) if reason else held
        return Step(modifiers.apply(turn.play, modifiers.ending(turn.state, character, meant)))

    turn.for_each(turn.who(who), take)


def _matching_modifiers(seat: CallerContext, character: Character, reason: str) -> list[Modifier]:
    """Return the modifiers that the typed name means. Refusals may be public, so omit secrets."""
    handles = {names.key(modifier.handle): modifier.handle for modifier in character.modifiers}
    known = secrecy.veiled_character(character, seat.state).modifiers
    slots = {"name": character.name, "reason": names.clean_note(reason)}
    found = [names.key(handle) for handle in names.matches(reason, handles.values())]
    if len(found) != 1:
        raise Refusal(
            "“{reason}” does not pick out one of the modifiers of {name}: {modifiers}.",
            modifiers=joined(" · ", map(named, known)),
            **slots,
        )
    return [modifier for modifier in character.modifiers if names.key(modifier.handle) == found[0]]


def complete_foe(seat: CallerContext, typed: str) -> Completions:
    return among(typed, _foes(seat.known))


def complete_family(seat: CallerContext, typed: str) -> Completions:
    known = families.among(seat.bestiary.creatures.values())
    found = among(typed, [*map(Term, known), Term("none")])
    fits = not typed.strip() or any(
        names.key(typed) in form for _, value in found for form in names.keys(value)
    )
    return found if fits else [(names.tidy(typed), names.tidy(typed)), *found]


def complete_reason(seat: CallerContext, typed: str) -> Completions:
    held = (modifier for character in seat.known.characters.values() for modifier in character.modifiers)
    return among(typed, dict.fromkeys(modifier.handle for modifier in held))
