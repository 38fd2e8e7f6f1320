"""The changes that `test_any_sequence.py` draws from. Each is a function, followed by its arguments."""

from functools import partial

from hypothesis import strategies as st

from bot.files.importing.creatures import Listing
from bot.rules.base import limits
from bot.rules.engine.moves import Move
from bot.rules.fourth_edition import FourthEdition
from bot.rules.interface.registry import RULE_SETS
from bot.rules.model import Campaign
from bot.rules.model.sheet_values import Sheet
from bot.service.admin import house
from bot.service.characters import exposure, modifiers, npcs, party, sanity, spending
from bot.service.fight import everyday, moves, rolls, scene

PROFILES = {
    "Hans": {"CL": 42, "I": 35, "S": 30},
    "Greta": {"WP": 20, "T": 25, "Fel": 40},
    "Otto": {"S": 3, "CL": 5, "WP": 70, "T": 3},
}
SPECIES = {"Greta": "halfling"}
SKILLS = {"Perception": 40, "Leadership": 55, "Intimidate": 50}
TRAITS = {
    "Hans": ("hatred (undead)", "frenzy"),
    "Greta": ("animosity (dragon)", "prejudice (necromancer)", "phobia 2 (bear)"),
    "Otto": ("frenzy", "frightening 2", "iron-will"),
}
name = st.sampled_from(list(PROFILES))
NPC = {"CL": 25, "WP": 25, "T": 30}
npc = st.sampled_from(["Watchmen", "Dog"])
who = name | st.just("party") | st.sampled_from(["everyone", "npcs", "Watchmen", "Watchmen 2", "Dog"])
source = st.sampled_from(["bear", "ghoul", "necromancer", "dragon", "bloodthirster"])
none = st.none()
channel = st.sampled_from([0, 0, 1, 1, 2])  # the campaign's own, and its threads
skills = st.sampled_from([{"Perception": 70}, {"Lore (Heraldry)": 30}])
npc_sheet = st.one_of(
    st.builds(Sheet, st.sampled_from(["Dog", "Watchmen", "Rats"])),
    st.builds(Sheet, skills=skills),
    st.builds(Sheet, traits=st.sampled_from([(), *TRAITS.values()])),
)


def step(change, *arguments):
    return st.tuples(st.just(change), *arguments)


FIGHT = st.one_of(
    step(scene.end_round, st.integers(1, 3)),
    step(scene.approach, who, none | source),
    step(scene.engage, who, none | source),
    step(scene.out_of_sight, who, none | source),
    step(scene.corner, who, st.booleans()),
    step(scene.remove_source, source),
    step(rolls.reroll, name, none | st.integers(1, 100), none, none | st.just(20)),
    step(rolls.roll_the_rest, st.just(limits.TALLY)),
    step(sanity.test_insanity, who),
)
POINTS = st.one_of(
    step(spending.spend, st.just("fortune"), who, st.sampled_from(["reroll", "sl", "dark-deal", "other"])),
    step(spending.spend, st.just("fortune"), who, st.sampled_from(["reroll", "dark-deal"])),
    step(spending.spend, st.just("resolve"), who, st.sampled_from(["immunity", "broken", "fatigued"])),
    step(spending.spend, st.just("resolve"), who, st.sampled_from(["will-not-fail", "deny-mutation"])),
    step(spending.refresh, st.sampled_from(["fortune", "resolve"]), who, none | st.integers(-1, 1)),
    step(exposure.expose, who, st.sampled_from(["minor", "major"]), none, st.just(0), none),
    step(exposure.adjust, who, st.sampled_from([-4, 9])),
    step(sanity.test_insanity, who),
    step(modifiers.add, who, st.just(15), st.just(False), none | st.just(2), none | source, st.booleans()),
    step(modifiers.add, who, st.just(0), st.just(True), none | st.just(1), none | st.just("undead")),
    step(modifiers.remove, who),
    step(sanity.add_disorder, who, st.sampled_from(["Horns", "Scales"])),
    step(scene.set_effect, who, st.sampled_from(["Broken", "Fatigued"]), none, st.integers(-1, 3)),
    step(scene.end_round, st.just(1)),
)
ASIDE = st.one_of(
    step(scene.end_scene),
    step(scene.reveal, none),
    step(scene.rejoin, who),
    step(scene.set_effect, who, st.sampled_from(["Terror", "Terrified", "Shocked", "Frightened"]), none),
    step(scene.clear_effect, who),
    step(sanity.shift_ip, who, st.sampled_from(["1", "2d4"]), none, st.sampled_from([1, -1])),
    step(sanity.add_ip, who, st.sampled_from(["1", "2d4"]), none, st.just(True), st.just(-10), none),
    step(sanity.add_disorder, who, none),
    step(sanity.spend_fate, who, st.sampled_from(["death", "maiming"]), none),
    step(party.remove, name),
    step(party.edit, name, st.builds(Sheet, retired=st.booleans()), none, st.just(False)),
    step(partial(sanity.add_disorder, note="Howls"), who, st.sampled_from(["Horns", "Firebug"])),
    step(npcs.add, st.builds(Sheet, npc, st.just(NPC)), st.integers(1, 3), st.booleans()),
    step(npcs.remove, npc | st.just("Watchmen 1")),
    step(
        party.edit,
        name,
        st.builds(Sheet, traits=st.sampled_from([("fearless",), ("immune",), (), *TRAITS.values()])),
        none,
        st.booleans(),
    ),
    step(house.add_creature, st.builds(Listing, source, st.integers(0, 200))),
    step(
        house.change_settings,
        st.sampled_from(
            [
                *({"rules": key} for key in RULE_SETS),
                {"rolls": "bot"},
                {"terror_ip": "once"},
                {"ledgers": "private"},
            ]
        ),
    ),
)
EVERYDAY = st.one_of(
    step(
        everyday.test,
        st.sampled_from(["parry", "CL", "S", "45", *SKILLS]),
        who,
        st.sampled_from([0, 20]),
        none | st.sampled_from([11, 99]),
        none | st.sampled_from(["40", "Dog WP", "Watchmen 30", "Otto Perception"]),
        st.booleans(),
    ),
    step(everyday.test, st.just("Perception"), who, st.just(0), none),
    step(rolls.roll_the_rest, st.just(limits.TALLY)),
    step(rolls.reroll, name, none, none, none),
    step(spending.spend, st.just("fortune"), name, st.sampled_from(["reroll", "sl"])),
    step(party.edit, name, st.builds(Sheet, skills=skills), none, st.just(False)),
    step(
        npcs.edit,
        npc | st.just("Watchmen 2"),
        npc_sheet,
        none | st.booleans(),
        none | st.just(77),
        st.just(False),
    ),
    step(npcs.edit, npc, st.just(Sheet()), none, none, st.just(True)),
)
PSYCHOLOGY = st.one_of(
    step(scene.frenzy, name, st.just(False), none | st.just(1)),
    step(scene.frenzy, name, st.just(True), none),
    step(moves.make, st.sampled_from([move.key for move in Move.all_in(FourthEdition(Campaign()))]), who),
    step(scene.end_round, st.just(1)),
)
