"""Facing a source: what it is, who tests against it, and their rolls."""

from bot.errors import Refusal
from bot.rules.engine import rolling, scenes
from bot.rules.interface import CreatureRules
from bot.rules.model import Character, Creature, Source
from bot.rules.text import names, translated_input
from bot.service.admin import house
from bot.service.characters import party
from bot.service.core import ChangeContext, secrecy
from bot.service.core.guards import one_roll
from bot.service.fight import splitting
from bot.service.fight.request import Choice, Request, Standing, Undecided
from bot.service.fight.sources import Unknown, comes_hidden, identify
from bot.words import Term, Words, joined


def face(turn: ChangeContext, request: Request) -> None:
    request.authorise(turn)
    _note_narrator(turn, request)
    by_name = turn.state.characters and not translated_input.says(str(request.who), "party")
    if request.who is not None and (_has_party(turn) or by_name):
        # From here on by id: an offer is stored, and must not hold a player's mention.
        request = request.but(who=[character.id for character in turn.controlled(request.who)])
    elif isinstance(request.who, str):
        request = request.but(who=None)
    found = _find(turn, request)
    if request.another and isinstance(found, Source) and _only_looks_public(turn, request, found):
        found = _find(turn, request.but(source=found.creature, hidden=True))
    if request.save and isinstance(request.source, str):
        house.list_creature(
            turn, CreatureRules.of(turn.rules).saved(found.name, request.rating, request.terror)
        )
        if isinstance(found, Creature):
            found = turn.bestiary.creatures[names.key(found.name)]
    if _needs_welcome(turn, request):
        raise _welcome(turn, request, found)
    candidates = _candidates(turn, request)
    turn.offers_split = request.who is not None and splitting.looks_like_a_split(turn, candidates)
    if isinstance(found, Source) and not request.another:
        found = _next_of_its_kind(turn, request, found, candidates)
        if request.roll is not None and found.id in turn.state.secrets:
            turn.require_named_gm(Words("Only a GM can type a roll against something unseen."))
        candidates = _yet_to_face(turn, request, found, candidates)
    source = bring(turn, request, found)
    if request.hidden is False and turn.named_gm:
        secrecy.stop_hiding(turn.play, source.creature)
    trial = request.trial(turn.rules, source)
    one_roll(request.roll, [c for c in candidates if not rolling.spares(turn.play, c, trial)])
    for candidate in candidates:
        character = turn.state.characters[candidate.id]
        if request.roll is None:
            rolling.call_for(turn.play, character, trial)
        elif waiting := character.waits_for(source.id):
            waiting = CreatureRules.of(turn.rules).restated(waiting, request.rating, request.terror)
            rolling.roll(
                turn.play, character, waiting.but(modifier=request.modifier or waiting.modifier), request.roll
            )
        else:
            rolling.roll(turn.play, character, trial, request.roll)


def _find(turn: ChangeContext, request: Request) -> Source | Creature:
    if isinstance(request.source, int):
        return turn.source(request.source)
    try:
        found, turn.hints = identify(
            turn,
            request.source,
            request.rating,
            request.hidden,
            openly=True,
            by_full_name=turn.gm,
            as_typed=request.as_typed,
            terror=request.terror,
            named=_would_test(turn, request),
        )
    except Unknown as unknown:
        raise _unknown(turn, request, unknown) from None
    turn.hints += CreatureRules.of(turn.rules).hints(
        found if isinstance(found, Creature) else found.kind, request.terror
    )
    if isinstance(found, Source) and _lacks_secret_rating(turn, found):
        turn.hints.append(
            Words(
                "{source} is in the scene without your secret rating. "
                "To show yours, use `/source remove` and then `/fear` again.",
                source=Term(found.name),
            )
        )
    return found


def _would_test(turn: ChangeContext, request: Request) -> list[int]:
    if isinstance(request.who, list):
        return request.who
    usual = None if request.newcomer or request.claims else turn.usual()
    return [character.id for character in usual or ()]


def _only_looks_public(turn: ChangeContext, request: Request, source: Source) -> bool:
    """Return whether this is a public one of a hidden kind, as a player's guess can bring in."""
    return source.id not in turn.state.secrets and comes_hidden(turn, source.creature, request.hidden)


def _lacks_secret_rating(turn: ChangeContext, source: Source) -> bool:
    """Return whether the caller's bestiary differs from the table's, which this public source goes by."""
    key = names.key(source.creature)
    if not turn.named_gm or source.id in turn.state.secrets or not (own := turn.bestiary.own.get(key)):
        return False
    known = secrecy.bestiary_of(turn.public).creatures.get(key)
    return bool(known and _alike(turn, source.kind, known) and not _alike(turn, source.kind, own))


def _alike(turn: ChangeContext, first: Creature, second: Creature) -> bool:
    """Return whether a test under these rules would show the same of both."""
    return CreatureRules.of(turn.rules).revealed(first, first) == CreatureRules.of(turn.rules).revealed(
        first, second
    )


def _unknown(turn: ChangeContext, request: Request, unknown: Unknown) -> Undecided | Refusal:
    asked, why = request.but(source=unknown.name, guesses=tuple(unknown.guesses)), unknown.unrated
    if not why:
        words = Words("“{name}” is not in the bestiary. Did you mean one of these?", name=unknown.name)
        return Undecided(words, asked, "as-typed")
    if turn.gm:
        pick, rate = Words("Pick what you meant, or rate it."), Words("Rate it, or see `/creature list`.")
        corrupts = (
            CreatureRules.of(turn.rules).exposure_of(turn.bestiary.exactly(unknown.name) or Creature(""))
            != "none"
        )
        choices: list[Choice] = ["rate", "expose"] if corrupts and turn.state.characters else ["rate"]
        return Undecided(joined(" ", [why, pick if unknown.guesses else rate]), asked, *choices)
    if unknown.guesses:
        return Undecided(joined(" ", [why, Words("Did you mean one of these?")]), asked)
    return Refusal(joined(" ", [why, Words("See `/creature list`, or ask the GM to rate it.")]))


def _note_narrator(turn: ChangeContext, request: Request) -> None:
    """Record a caller who tests the party, and has no character in it, as running the game."""
    if not turn.record.open or turn.own or request.newcomer or request.claims or not _has_party(turn):
        return
    if turn.usual() if request.who is None else translated_input.says(str(request.who), "party"):
        turn.record = turn.record.but(narrators=turn.record.narrators | {turn.caller.user})


def _has_party(turn: ChangeContext) -> bool:
    """Return whether the campaign has a party. Retired characters and passing NPCs do not count."""
    return bool(turn.state.playing or turn.state.party)


def _needs_welcome(turn: ChangeContext, request: Request) -> bool:
    state = turn.state
    empty = not (
        _has_party(turn) or request.who or state.here.id or state.absent or request.newcomer or request.claims
    )
    return empty and state.settings.joining == "open"


def _welcome(turn: ChangeContext, request: Request, found: Source | Creature) -> Undecided:
    """Return the decision that shows the welcome card, which is public and so omits secrets."""
    known = turn.record.open or secrecy.bestiary_of(turn.public).exactly(found.name)
    hidden = comes_hidden(turn, found.name, request.hidden)
    waiting = request.but(
        guesses=(),
        another=False,
        hidden=hidden or request.hidden,
        rules=turn.state.settings.rules,
        announced=found.name if known and not hidden else "",
    )
    return Undecided(Words("There are no characters yet. Add one, and the test is rolled."), waiting, "join")


def _candidates(turn: ChangeContext, request: Request) -> list[Character]:
    if request.who is None and not (request.newcomer or request.claims) and turn.state.absent:
        if not turn.runs_the_game:
            turn.require_own_here()
        if not _has_party(turn):
            turn.here(list(turn.state.absent.values()))
    if request.newcomer:
        return [party.add(turn, request.newcomer, None)]
    if request.claims:
        party.claim(turn, request.claims)
        request = request.but(who=[request.claims])
    if request.who is None and (not _has_party(turn) or turn.usual() is None):
        choices: list[Choice] = ["join"] if party.may_join(turn) else []
        choices += ["claim"] if party.claimable(turn.state) else []
        choices += ["party"] if turn.gm and _has_party(turn) else []
        if not choices:
            raise Refusal("You have no character here, and in this campaign the GM adds them.")
        if _has_party(turn):
            words = Words("You have no character here. Add one, and the test is rolled.")
        else:
            words = Words("There are no characters yet. Add one, and the test is rolled.")
        raise Undecided(words, request.but(guesses=()), *choices)
    candidates = turn.controlled(request.who)
    out = [
        Words("{name} is out of the scene; `/scene rejoin` brings them back.", name=c.name)
        for c in candidates
        if c.out
    ]
    if len(out) == len(candidates):
        raise Refusal(joined("\n", out[:10]))
    turn.remarks += out
    return [character for character in candidates if not character.out]


def _untested(request: Request, source: Source, candidates: list[Character]) -> list[Character]:
    typed = request.roll is not None
    return [c for c in candidates if (typed if c.waits_for(source.id) else not c.has_faced(source.id))]


def _next_of_its_kind(
    turn: ChangeContext, request: Request, source: Source, candidates: list[Character]
) -> Source:
    """Return the first source of this kind still to be faced. `Dragon 2` means only that one."""
    known, secrets = turn.known, turn.state.secrets
    named = known.here.sources[source.id]
    if isinstance(request.source, int) or (not turn.gm and any(c.waits_for(source.id) for c in candidates)):
        return source
    if named.name != named.creature and names.key(request.source).startswith(
        tuple(names.keys(Term(named.name)))
    ):
        return source
    kin = [
        turn.state.here.sources[other.id]
        for other in known.here.present
        if other.creature == named.creature and (other.id in secrets) == (source.id in secrets)
    ]
    return next((other for other in (source, *kin) if _untested(request, other, candidates)), source)


def _yet_to_face(
    turn: ChangeContext, request: Request, source: Source, candidates: list[Character]
) -> list[Character]:
    if fresh := _untested(request, source, candidates):
        return fresh
    waiting = {c.id: trial.id for c in candidates if (trial := c.waits_for(source.id))}
    slots = {"name": candidates[0].name, "source": Term(turn.known.here.sources[source.id].name)}
    if len(waiting) == len(candidates):
        one, many = (
            Words("{name} has a roll waiting for {source}.", **slots),
            Words("They all have a roll waiting for {source}.", **slots),
        )
    else:
        one, many = (
            Words("{name} has already faced {source}.", **slots),
            Words("They have all already faced {source}.", **slots),
        )
    words = one if len(candidates) == 1 else many
    secret = source.id in turn.state.secrets
    choices: list[Choice] = []
    if waiting:
        choices += ["roll", "enter-roll"] if turn.state.settings.rolls == "table" else ["roll"]
    typed = isinstance(request.source, str)
    # In an open campaign that nobody narrates, there is no telling a GM from a player.
    runs_it = turn.runs_the_game or (turn.gm and not turn.record.narrators)
    if typed and runs_it and (turn.named_gm or not secret):
        choices.append("another")
    if typed and not choices:
        theirs = tuple(c.id for c in candidates)
        raise Undecided(words, request, standing=Standing(secrecy.veiled_state(turn.state), theirs))
    if not choices:
        raise Refusal(words)
    another = request.but(source=source.creature, hidden=secret or request.hidden, guesses=())
    only = candidates[0].id if len(candidates) == 1 else 0
    raise Undecided(words, another, *choices, waiting=(max(waiting.values(), default=0), only))


def bring(turn: ChangeContext, request: Request, found: Source | Creature) -> Source:
    if isinstance(found, Source):
        if not request.another:
            return found
        if hidden := found.id in turn.state.secrets:
            turn.require_named_gm(Words("Only a GM can bring another of something unseen."))
        found = CreatureRules.of(turn.rules).rated(found.kind, request.rating, request.terror)
    elif not (hidden := comes_hidden(turn, found.name, request.hidden)):
        if turn.gm and (request.rating is None or request.save):
            secrecy.show(turn.play, found)
        else:
            _show_name(turn, found)
    if hidden and request.hidden is None:
        turn.hints.append(
            Words(
                "{source} stays hidden, as the last one was. With `hidden:False`, it comes openly.",
                source=Term(found.name),
            )
        )
    return scenes.bring(turn.play, CreatureRules.of(turn.rules).rated(found, None, request.terror), hidden)


def show_revealed(turn: ChangeContext, creature: str, met: Source | None) -> None:
    """Show the bestiary's entry, unless the source in the scene has a rating of its own."""
    listed = secrecy.bestiary_of(turn.state).creatures.get(names.key(creature)) or Creature(creature)
    if met and not _alike(turn, met.kind, listed):
        _show_name(turn, met.kind)
    else:
        secrecy.show(turn.play, listed)
    secrecy.stop_hiding(turn.play, creature)


def _show_name(turn: ChangeContext, creature: Creature) -> None:
    """Record that players have met the creature, without revealing its bestiary entry."""
    listed = turn.onlooker.bestiary.creatures.get(names.key(creature.name))
    scenes.show(turn.play, listed or creature, improvised=listed is None)
