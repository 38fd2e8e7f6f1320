"""Points that a character spends, and that the GM gives back. The rule set says which there are."""

import zlib
from collections.abc import Mapping

import msgspec

from bot.compat.stored_characters import as_format_2
from bot.errors import Refusal
from bot.rules.base import Value, limits
from bot.rules.base.visibility import known as as_known
from bot.rules.engine.open_tests import failed_tests, still_open
from bot.rules.engine.spending import Spend, offers
from bot.rules.interface import Pool, RollRules, Step
from bot.rules.interface.registry import rules_of
from bot.rules.model import Campaign, Character, LastTest, ref
from bot.rules.model.check import is_everyday
from bot.rules.model.events import PoolSet
from bot.service.core import CallerContext, ChangeContext, Who, secrecy
from bot.service.core.guards import one_roll, require_in_scene
from bot.words import Words, either


class Spenders(Value, frozen=True):
    """The characters who can spend a point now, as players may see them."""

    campaign: int
    state: Campaign
    characters: list[Character]


def stamp(known: Character) -> int:
    """Return a checksum of the character, so that an outdated button spends nothing."""
    return zlib.crc32(msgspec.json.encode(known.but(owner=None)))


def purses(seat: CallerContext, character: int = 0) -> Spenders:
    """Return the caller's characters who can spend, or for a GM with none, those who just failed."""
    if character:
        meant = seat.player_characters(seat.controlled([character]))
    elif seat.gm and (seat.runs_the_game or not seat.own):
        meant = [c for c in seat.state.playing if failed_tests(seat.rules, c)]
    else:
        meant = [character for character in seat.own if not character.npc]
    state = secrecy.veiled_state(seat.state, seat.reader)
    rules = rules_of(state)
    able = [known for c in meant if any(offers(rules, known := state.characters[c.id]))]
    if not able:
        raise Refusal(
            "There is nothing for you to spend a point on now. `/status` shows a character's points."
        )
    return Spenders(seat.record.id, state, able)


def spend(turn: ChangeContext, command: str, who: Who, use: str, roll: int | None = None) -> None:
    if who is None and turn.runs_the_game:
        raise Refusal("Say who spends it, in `who`.")
    characters = turn.player_characters(turn.controlled(who))
    turn.require_options(roll=roll)
    Pool.named(turn.rules, command)
    uses = {spend.key: spend for spend in Spend.all_in(turn.rules) if spend.command == command}
    if use not in uses:
        raise Refusal(
            "Under these rules `use` must be {allowed}, not “{value}”.", allowed=either(uses), value=use
        )
    if roll is not None and not uses[use].rolls:
        raise Refusal("That takes no new d100. Leave `roll` out.")
    one_roll(roll, characters)
    turn.for_each(characters, lambda character: _make(turn, uses[use], character, roll))


def doubt(seat: CallerContext, rolled_after: Mapping[int, LastTest], who: Who, use: str) -> Spenders | None:
    """Return the character, if a plain `/roll` has come after the test that Fortune would change."""
    if use == "other" or not rolled_after or (who is None and not seat.own):
        return None
    character, *others = seat.controlled(who)
    if (
        others
        or not failed_tests(seat.rules, character)
        or rolled_after.get(character.id) != character.last_test
    ):
        return None
    return purses(seat, character.id)


def spend_as_offered(turn: ChangeContext, character: int, use: int, seen: int, skip: int) -> None:
    """Spend a point from a button. `use` is the CRC-32 of the chosen option's name."""
    (meant,) = turn.player_characters(turn.controlled([character]))
    found = next(
        (spend for spend in Spend.all_in(turn.rules) if zlib.crc32(spend.name.encode()) == use), None
    )
    known = secrecy.veiled_character(meant, turn.state, turn.reader)
    if found is None or (stamp(known) != seen and zlib.crc32(as_format_2(known.but(owner=None))) != seen):
        raise Refusal(
            "Things have changed for {name} since that was offered, so nothing is spent. "
            "Press Reroll or spend a point again.",
            name=meant.name,
        )
    _make(turn, type(found)(skip), meant, None)


def _make(turn: ChangeContext, use: Spend, character: Character, roll: int | None) -> Step:
    require_in_scene(character)
    test, tests = use.meant(turn.rules, character), still_open(turn.rules, character)
    if roll is not None and test and test.trial.source in turn.state.secrets:
        turn.require_named_gm(Words("Only a GM can type a roll against something unseen."))
    after = use.make(turn.play, character, roll)
    if test and tests[1:] and not is_everyday(test.trial):  # whose own line names it
        state = turn.state
        seen = rules_of(secrecy.veiled_state(state.but(characters={})))
        named = RollRules.of(seen).test_name(as_known(test.trial, state.secrets))
        turn.remarks.append(Words("{name} changes this test: {test}.", name=character.name, test=named))
    return Step(after)


def refresh(turn: ChangeContext, key: str, who: Who, points: int | None) -> None:
    turn.require_gm(Words("Only a GM can give points back."))
    pool = Pool.named(turn.rules, key)
    if points is not None:
        limits.within(pool.title, points, 0, limits.FATE + limits.LEVEL)

    def fill(character: Character) -> Step:
        most = pool.most(character)
        if points is not None and points > most:
            raise Refusal(pool.too_many(character))
        now = most if points is None else points
        event = PoolSet(ref(character), pool=pool.key, points=now, most=most)
        return Step(turn.play.aside(character, lambda held: Step(pool.at(held, now), event)))

    turn.for_each(turn.player_characters(turn.who(who or "party")), fill)
