"""A test for a bare score, played on a snapshot so that nothing is stored."""

from bot.errors import Refusal
from bot.rules.base import Roll, limits
from bot.rules.engine import rolling
from bot.rules.model import Character, Creature, Source
from bot.rules.text import names
from bot.service.core import Caller, CallerContext, ChangeContext, Outcome, RulesService
from bot.service.fight.facing import bring
from bot.service.fight.request import Request
from bot.service.fight.sources import Unknown, comes_hidden, identify
from bot.words import NOTHING, Term, Words, either, joined


async def try_out(service: RulesService, caller: Caller, request: Request, score: int) -> Outcome:
    async with service.reading(caller) as turn:
        name = names.clean_label(request.who) if isinstance(request.who, str) else Words("Someone")
        scores = {turn.rules.stat: limits.within(Words("A score"), score, 0, limits.SCORE)}
        someone = Character(id=0, name=name, profile=scores)
        request.authorise(turn)

        def play(found: Source | Creature, hints: list[Words], again: Roll | None = None) -> Outcome:
            alone = ChangeContext(caller, turn.record, service.dice, turn.connection)
            alone.play.update(characters={0: someone}, settings=turn.state.settings.but(threshold=0))
            alone.hints, source = hints, bring(alone, request, found)
            rolling.roll(alone.play, someone, request.trial(turn.rules, source), again or request.roll)
            return alone.outcome(0)

        true = identify_or_refuse(turn, request, openly=turn.named_gm)
        if _is_hidden(turn, true[0], request):
            turn.require_named_gm(Words("Only a GM can try a score against something unseen."))
            return play(*true).but(gm_only=True)
        public = _public_view(turn, request)
        if public is None or (public[0] != true[0] and public[1]):
            secret = play(*true)
            return Outcome(secret.public, secret.public, gm_only=True, advice=secret.advice)
        shown = play(*public)
        if public[0] == true[0]:
            # Otherwise a private reply to the GM would reveal that this creature has a secret rating.
            return shown.but(typed_a_secret=turn.named_gm)
        test = shown.public.state.characters[0].last_test
        return Outcome(
            shown.public, play(*true, test.chain[-1].roll if test else None).public, advice=shown.advice
        )


def _is_hidden(seat: CallerContext, found: Source | Creature, request: Request) -> bool:
    if isinstance(found, Source):
        return found.id in seat.state.secrets
    return comes_hidden(seat, found.name, request.hidden)


def _public_view(seat: CallerContext, request: Request) -> tuple[Source | Creature, list[Words]] | None:
    try:
        return identify(
            seat.onlooker, str(request.source), request.rating, request.hidden, terror=request.terror
        )
    except Unknown:
        return None


def identify_or_refuse(
    seat: CallerContext, request: Request, *, openly: bool = False
) -> tuple[Source | Creature, list[Words]]:
    try:
        return identify(
            seat,
            str(request.source),
            request.rating,
            request.hidden,
            openly=openly,
            as_typed=request.as_typed,
            terror=request.terror,
            named=request.who if isinstance(request.who, list) else (),
        )
    except Unknown as unknown:
        guesses = unknown.guesses
        guess = Words("Did you mean {names}?", names=either(map(Term, guesses))) if guesses else NOTHING
        if unknown.unrated:
            rate = Words("Or give it a `rating`.") if guesses else Words("Give it a `rating`.")
            ask = Words("See `/creature list`, or ask the GM to rate it.")
            parts = [unknown.unrated, guess, rate if seat.gm else ask]
        else:
            parts = [
                Words("“{name}” is not in the bestiary.", name=unknown.name),
                guess,
                Words("Type its full name."),
            ]
        raise Refusal(joined(" ", parts)) from None
