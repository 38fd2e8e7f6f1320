"""Sources coming and going, rounds passing and the scene ending, with the tests that these call for."""

from contextlib import suppress

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.engine import modifiers, npcs, rolling
from bot.rules.engine.later_changes import RoundPassed, noting
from bot.rules.engine.open_tests import still_open
from bot.rules.engine.play import Play
from bot.rules.engine.spending import Spend
from bot.rules.interface import CreatureRules, Ratings, RecoveryDifficulty, RoundRules, Step
from bot.rules.model import Character, Creature, PendingTest, Scene, Secret, Shown, Source
from bot.rules.model.character import linked
from bot.rules.model.events import RoundEnded, SceneEnded, SourceRemoved
from bot.rules.text import names


def open_scene(play: Play) -> None:
    if not play.campaign.here.id:
        play.update_scene(id=play.new_id(), round=1)


def bring(play: Play, creature: Creature, hidden: bool) -> Source:
    open_scene(play)
    _make_room(play)
    others, secrets = play.campaign.here.sources.values(), play.campaign.secrets
    # A public "Dragon 2" would betray a hidden first dragon.
    name = names.numbered(creature.name, (s.name for s in others if hidden or s.id not in secrets))
    unseen = 1 + max((other.unseen for other in others), default=0) if hidden else 0
    strength = creature.rating, creature.causes, creature.estimate
    source = Source(play.new_id(), name, creature.name, *strength, unseen=unseen, own=creature.own)
    play.update_scene(sources=play.campaign.here.sources | {source.id: source})
    if hidden:
        play.update(secrets=secrets | {source.id: Secret(source.id, name, creature.name)})
    return source


def show(play: Play, creature: Creature, improvised: bool) -> None:
    earlier = sorted(play.campaign.shown.items(), key=lambda item: item[1].order)
    latest = Shown(creature, earlier[-1][1].order + 1 if earlier else 1, improvised)
    play.update(shown=dict(earlier[1 - limits.CREATURES :]) | {names.key(creature.name): latest})


def _make_room(play: Play) -> None:
    sources = play.campaign.here.sources
    if len(sources) < limits.SOURCES:
        return
    oldest = next((source.id for source in sources.values() if source.gone), None)
    if oldest is None:
        raise Refusal(
            "A scene holds {most} sources at most. Use `/source remove` or `/scene end`.",
            most=len(sources),
        )
    play.update_scene(sources={id: source for id, source in sources.items() if id != oldest})
    for character in play.campaign.characters.values():
        play.apply(Step(character.forgetting(oldest)))


def remove_source(play: Play, source: Source) -> None:
    play.update_scene(sources=play.campaign.here.sources | {source.id: source.but(gone=True)})
    play.note(SourceRemoved(source=source.ref))
    for character in play.campaign.characters.values():
        if trial := character.waits_for(source.id):
            character = play.apply(play.dropping(character, [trial]))
        play.apply(RoundRules.of(play.rules).lose_source(character, source.ref))


def end_round(play: Play, modifier: int = 0) -> None:
    for character in play.campaign.characters.values():
        if character.waiting:
            _roll_late(play, character)
    play.note(RoundEnded(round=play.campaign.here.round))
    play.update_scene(round=play.campaign.here.round + 1)
    rules = play.rules
    for character in play.campaign.characters.values():
        if character.modifiers:
            character = modifiers.apply(play, modifiers.count_down(play.campaign, character))
        step, last = RoundRules.of(rules).count_down(character), character.last_test
        late = bool(last and Spend.all_in(rules) and still_open(rules, character))
        character = play.apply(step)
        if late:
            character = play.put(character.but(last_test=noting(last, RoundPassed())))
        if not (character.out or character.away):
            for trial in RoundRules.of(rules).retests(character):
                if RoundRules.of(rules).needs(character, trial):  # the one before may have made it needless
                    character = rolling.call_for(
                        play,
                        character,
                        RecoveryDifficulty.of(rules).at_difficulty(trial, modifier) if modifier else trial,
                    )


def _roll_late(play: Play, character: Character) -> None:
    """Make their waiting rolls. A failure stays open, since its player had no chance to spend on it."""
    waited, last_id = {trial.id for trial in character.waiting}, play.campaign.last_id
    character = rolling.roll_waiting(play, character)
    if character.last_test and Spend.all_in(play.rules):
        tests = [
            test.but(late=test.failed) if test.trial.id in waited or test.trial.id > last_id else test
            for test in character.last_test.chain
        ]
        play.put(character.but(last_test=linked(tests)))


def rerate(play: Play, source: Source, trial: PendingTest, rating: int) -> Source:
    """Give the source the rating of a corrected test, for latecomers and for first tests that wait."""
    creature = CreatureRules.of(play.rules).rerated(source.kind, trial, rating)
    source = source.but(rating=creature.rating, estimate=creature.estimate, own=creature.own)
    play.update_scene(sources=play.campaign.here.sources | {source.id: source})
    for character in play.campaign.characters.values():
        if (waiting := character.waits_for(source.id)) and not waiting.retest:
            correct_waiting(play, character, waiting, rating)
    return source


def correct_waiting(play: Play, character: Character, waiting: PendingTest, rating: int) -> None:
    """Give a waiting roll another rating, if it is a test that has one."""
    with suppress(Refusal):
        corrected = Ratings.of(play.rules).corrected(waiting, rating)
        play.put(character.but(waiting=tuple(corrected if t == waiting else t for t in character.waiting)))


def end_scene(play: Play) -> None:
    play.note(
        SceneEnded(
            round=play.campaign.here.round, scene=play.campaign.here.id, split=play.campaign.here.split
        )
    )
    npcs.dismiss(play, play.campaign.passers_by)
    rules = play.rules
    for character in play.campaign.characters.values():
        character = play.apply(play.dropping(character, character.waiting))
        character = play.apply(modifiers.end_scene(character))
        play.put(play.apply(RoundRules.of(rules).end_scene(character)).between_scenes())
    if play.campaign.here.split:  # its characters return to the main scene
        ended, whole = play.campaign.here.key, play.campaign.whole()
        play.campaign = whole.but(elsewhere={k: s for k, s in whole.elsewhere.items() if k != ended}).within(
            0
        )
    else:
        play.update(here=Scene())
