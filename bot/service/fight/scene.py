"""The fight as it goes on: rounds, sources, closing in, and the GM's corrections."""

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.engine import scenes
from bot.rules.engine.moves import Asked
from bot.rules.interface import Condition, Durations, RecoveryDifficulty, Stacks, Step
from bot.rules.model import Character, Ref, ref
from bot.rules.model import events as kinds
from bot.rules.text import names
from bot.service.core import CallerContext, ChangeContext, Who
from bot.service.fight import facing, moves, recent_events
from bot.storage import offers
from bot.words import Term, Words, figure

_PICK = Words("Pick one from the list as you type.")


def end_round(
    turn: ChangeContext, count: int = 1, card: tuple[int, int] | None = None, modifier: int = 0
) -> None:
    """`card` is the scene and round that a button was made for."""
    turn.require_gm(Words("Only a GM can end a round."))
    limits.within(Words("The count"), count, 1, limits.ROUNDS)
    if modifier:
        RecoveryDifficulty.require(turn.rules)
        turn.require_options(modifier=modifier)
    if card and card[0] != turn.state.here.id:
        raise Refusal("That scene is over, so this button no longer applies.")
    if card and card[1] != turn.state.here.round:
        raise Refusal(
            "That card is from round {then}, and it is now round {round}. `/status` shows the board.",
            then=card[1],
            round=turn.state.here.round,
        )
    if not turn.state.here.id:
        raise Refusal(
            "Nobody is afraid and no scene is running, so there is no round to end. Start with `/fear`."
        )
    for _ in range(count):
        scenes.end_round(turn.play, modifier)
        if count > 1 and len(turn.play.events) > limits.EVENTS:  # one round can always be played
            raise Refusal(
                "That takes over {most} rolls at once. Do it in smaller steps.", most=figure(limits.EVENTS)
            )


async def end_scene(turn: ChangeContext, card: int | None = None) -> None:
    """`card` is the scene that a button was made for."""
    turn.require_gm(Words("Only a GM can end the scene."))
    if card not in (None, turn.state.here.id):
        raise Refusal("That scene is over, so this button no longer applies.")
    if not (turn.state.here.id or turn.state.passers_by or any(c.out for c in turn.state.cast)):
        raise Refusal("No scene is running. One starts with `/fear`.")
    turn.story = await recent_events.scene_facts(turn, turn.state.here.id, turn.record.last_entry + 1)
    scenes.end_scene(turn.play)
    if not turn.record.state.elsewhere:
        await offers.withdraw(turn.connection, turn.record.id)


def bystanders(seat: CallerContext) -> list[int]:
    """Return the ids of the NPCs who are not in the party, for the GM to test."""
    seat.require_gm(Words("Only a GM can test NPCs."))
    if not seat.state.passers_by:
        raise Refusal("There are no NPCs. A GM adds them with `/npc add`.")
    return [npc.id for npc in seat.state.passers_by]


def rejoin(turn: ChangeContext, who: Who) -> None:
    turn.require_gm(Words("Only a GM can bring a character back."))

    def back(character: Character) -> Step:
        if not character.out:
            raise Refusal("{name} is not out of the scene.", name=character.name)
        return Step(character.but(out=False), kinds.Rejoined(ref(character)))

    turn.for_each(turn.who(who), back)


def remove_source(turn: ChangeContext, source: str | int) -> None:
    turn.require_gm(Words("Only a GM can remove a source."))
    scenes.remove_source(turn.play, turn.source(source))


def reveal(turn: ChangeContext, source: str | int | None) -> None:
    """A secret from an earlier scene can be revealed too. A reveal is final, so it is never a guess."""
    turn.require_gm(Words("Only a GM can reveal a source."))
    hidden = hidden_sources(turn)
    in_scene = [id for id in hidden.values() if id in turn.state.here.sources]
    if not hidden:
        raise Refusal("No source is hidden.")
    if isinstance(source, int):
        if (id := source) not in turn.state.secrets:
            raise Refusal("That source has been revealed already.")
    elif source:
        id = names.find(
            source, hidden, lambda name: Words("No hidden source is called “{name}”.", name=name), _PICK
        )
    elif in_scene or len(hidden) == 1:
        id = max(in_scene or hidden.values())
    else:
        raise Refusal("Nothing in this scene is hidden. Name an earlier one in `source`.")
    elsewhere = any(id in scene.sources for scene in turn.state.elsewhere.values())
    if elsewhere and id not in turn.state.here.sources:
        raise Refusal("That source is in another scene. Reveal it there, or after `/scene merge`.")
    revealed = turn.state.secrets[id]
    facing.show_revealed(turn, revealed.creature, turn.state.here.sources.get(id))
    turn.play.note(kinds.Revealed(source=Ref(id, revealed.name)))
    turn.play.update(secrets={other: secret for other, secret in turn.state.secrets.items() if other != id})
    turn.undoable = False


def hidden_sources(seat: CallerContext) -> dict[str, int]:
    """Ids by name. Of several with one name: the one in the scene, or else the latest."""
    found: dict[str, int] = {}
    for secret in sorted(
        seat.known.secrets.values(), key=lambda s: (s.id in seat.state.here.sources, s.id), reverse=True
    ):
        found.setdefault(Term(secret.name), secret.id)
    return found


# Commands for the moves that have one. Each rule set says what they do under it, or what to use instead.


def approach(
    turn: ChangeContext, who: Who, source: str | int | None, modifier: int = 0, roll: int | None = None
) -> None:
    moves.make(turn, "approach", who, source, Asked(modifier=modifier, roll=roll))


def engage(
    turn: ChangeContext, who: Who, source: str | int | None, modifier: int = 0, roll: int | None = None
) -> None:
    moves.make(turn, "engage", who, source, Asked(modifier=modifier, roll=roll))


def frenzy(turn: ChangeContext, who: Who, end: bool, roll: int | None) -> None:
    if end and roll is not None:
        raise Refusal("Ending a Frenzy takes no test. Leave `roll` out.")
    moves.make(turn, "frenzy", who, None, Asked(roll=roll, undo=end))


def out_of_sight(turn: ChangeContext, who: Who, source: str | int | None) -> None:
    turn.require_gm(Words("Only a GM can say who is out of sight."))
    moves.make(turn, "out-of-sight", who, source)


def corner(turn: ChangeContext, who: Who, cornered: bool) -> None:
    turn.require_gm(Words("Only a GM can say who is cornered."))
    corner_before(turn, who, None, cornered)


def corner_before(turn: ChangeContext, who: Who, source: int | None, cornered: bool = True) -> None:
    """From a card, which is stale once its source has gone."""
    moves.make(turn, "cornered", who, source, Asked(undo=not cornered))


def set_effect(
    turn: ChangeContext, who: str, effect: str, rounds: int | None, stacks: int | None = None
) -> None:
    turn.require_gm(Words("Only a GM can set an effect."))
    if rounds is not None:
        Durations.require(turn.rules)
        limits.within(Words("Rounds"), rounds, 1, limits.ROUNDS)
    if stacks is not None:
        Stacks.require(turn.rules)
        limits.within(Words("Stacks"), stacks, 0, limits.STACKS)
    condition, characters = _effect_named(turn, effect), turn.who(who)
    if not condition.lasting:
        scenes.open_scene(turn.play)

    def put(character: Character) -> Step:
        if stacks is not None:
            return Stacks.of(turn.rules).set_stacks(character, condition.name, stacks)
        return turn.rules.set_effect(character, condition.name, rounds, turn.play.dice)

    turn.for_each(characters, put)


def _effect_named(turn: ChangeContext, effect: str) -> Condition:
    known: dict[str, Condition] = {Term(condition.name): condition for condition in turn.rules.conditions()}
    return names.find(
        effect, known, lambda name: Words("No effect under these rules is called “{name}”.", name=name), _PICK
    )


def clear_effect(turn: ChangeContext, who: str, effect: str | None = None) -> None:
    turn.require_gm(Words("Only a GM can clear an effect."))
    named = _effect_named(turn, effect).name if effect else None

    def clear(character: Character) -> Step:
        held = list(dict.fromkeys(condition.name for condition in turn.rules.states(character)))
        if not held:
            raise Refusal("{name} is under no effect.", name=character.name)
        if named and named not in held:
            raise Refusal("{name} is not {state}.", name=character.name, state=Term(named))
        return turn.rules.cleared(character, [named] if named else held)

    turn.for_each(turn.who(who), clear)
