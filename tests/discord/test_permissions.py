"""Every command and button, against everyone who might try it."""

import re

import pytest
from discord import app_commands

from bot.ui.cards.panel_forms import PanelForm
from bot.ui.controls import Button as Control
from bot.ui.controls import Press, Verb, move_number, view_of
from tests.every_command import ADMIN, COMMANDS, EVERYONE, GM, HANS, OWNER, options_for
from tests.table import Shown, dump

FORBIDDEN = re.compile(
    r"Only a (named )?GM|not your character|takes one of its GMs|has been claimed|None of your characters"
)

GM_OPTIONS = [
    ("fear", {"source": "troll", **HANS, **option})
    for option in ({"rating": 1}, {"modifier": 5}, {"roll": 5}, {"hidden": True})
] + [
    ("test", {"stat": "WS", "roll": 5, **HANS}),
    ("test", {"stat": "WS", "hidden": True, **HANS}),
    ("corruption", {"points": 1, **HANS}),
    ("fortune spend", {"roll": 5, **HANS}),
    ("character edit", {"character": "Hans", "resilience": 5}),
    ("disorder test", {"roll": 5, **HANS}),
    ("odds", {"source": "troll", "rating": 5}),
    ("character add", {"name": "Otto", "cl": 1, "fate": 5}),
    ("character add", {"name": "Otto", "cl": 1, "insanity": 5}),
    ("character edit", {"character": "Hans", "traits": "immune"}),
    ("character edit", {"character": "Hans", "unowned": True}),
]

# Who may press, and the button's numbers.
BUTTONS = {
    Verb.FACE: (EVERYONE, lambda n: [n["source"], 0]),
    Verb.APPROACH: (OWNER, lambda n: [n["source"], n["hans"], 0]),
    Verb.ENGAGE: (OWNER, lambda n: [n["source"], 0, 1]),
    Verb.OUT_OF_SIGHT: (GM, lambda n: [n["source"], n["hans"], 0]),
    Verb.CORNERED: (GM, lambda n: [n["source"], n["hans"], 0]),
    Verb.SOURCE_GONE: (GM, lambda n: [n["source"]]),
    Verb.NEXT_ROUND: (GM, lambda n: [n["scene"], 1]),
    Verb.END_SCENE: (GM, lambda n: [n["scene"]]),
    Verb.SURVIVE: (GM, lambda n: [1]),
    Verb.UNDO: (GM, lambda n: [n["entry"]]),
    Verb.ROLL: (OWNER, lambda n: [n["waiting"], n["hans"]]),
    Verb.ROLL_THE_REST: (GM, lambda n: [n["waiting"]]),
    Verb.ENTER_ROLL: (OWNER, lambda n: [n["waiting"]]),
    Verb.INSANITY_TEST: (OWNER, lambda n: [n["hans"]]),
    Verb.ROLL_DISORDER: (GM, lambda n: [n["hans"], 0]),
    Verb.SPEND_FATE: (OWNER, lambda n: [n["hans"], 2, 0]),
    Verb.EXPOSE: (GM, lambda n: [n["offer"]]),
    Verb.SPENDING: (OWNER, lambda n: [n["hans"]]),
    Verb.SPEND: (OWNER, lambda n: [n["hans"], move_number("fortune.reroll"), 0, 0]),
    Verb.ANOTHER: (GM, lambda n: [n["offer"]]),
    Verb.TEST_PARTY: (OWNER, lambda n: [n["offer"]]),
    Verb.GUESS: (OWNER, lambda n: [n["offer"], 0]),
    Verb.JOIN: (OWNER, lambda n: [n["offer"], 0]),  # this offer names Hans
    Verb.RATE: (GM, lambda n: [n["offer"]]),
    Verb.AS_TYPED: (OWNER, lambda n: [n["offer"]]),
    Verb.NAME_DISORDER: (GM, lambda n: [n["naming"], 0]),
    Verb.TEST_NPCS: (GM, lambda n: [n["source"], 0]),
    Verb.NAME_CREATURE: (GM, lambda n: [n["offer"] + 99, 1]),
    Verb.HISTORY: (EVERYONE, lambda n: [0, 99]),
    Verb.LEDGER: (EVERYONE, lambda n: [n["hans"], 99]),
    Verb.FORGET: (EVERYONE, lambda n: []),
    Verb.CLAIM: (EVERYONE, lambda n: [n["hans"]]),
    Verb.GIVE_BACK: ({"player"}, lambda n: [n["hans"]]),
    Verb.SAME_PLAYER: (EVERYONE, lambda n: [n["offer"] + 99, 0]),
    Verb.FACE_AS: (EVERYONE, lambda n: [n["offer"]]),
    Verb.PANEL: (OWNER, lambda n: [n["hans"]]),
    Verb.OWN_LEDGER: (OWNER, lambda n: [n["hans"]]),
    Verb.FILL_IN: (OWNER, lambda n: [PanelForm.TEST.value, n["hans"]]),
    Verb.REVEAL: (GM, lambda n: [n["source"]]),
    Verb.SPLIT: (GM, lambda n: [n["entry"]]),
    Verb.FOLLOW_UP: (OWNER, lambda n: [move_number("rally"), n["hans"], 0]),
    Verb.CHOOSE: (GM, lambda n: [move_number("recovery"), n["scene"], n["hans"], 0, 0]),
}
WELCOME = {
    Verb.EDITION: (GM, lambda offer: [offer, move_number("2e")]),
    Verb.LANGUAGE: (GM, lambda offer: [offer]),
    Verb.BE_GM: (ADMIN, lambda offer: [offer]),
    Verb.SIT_DOWN: (EVERYONE, lambda offer: [offer, 0, 0]),
    Verb.WELCOME_CLAIM: (EVERYONE, lambda offer: [offer]),
    Verb.PARTY_FILE: (GM, lambda offer: [offer]),
    Verb.LEAVE: (EVERYONE, lambda offer: [offer]),
    Verb.STEP_DOWN: (GM, lambda offer: [offer]),
    Verb.SPRING: (GM, lambda offer: [offer]),
}
FORMS = {Verb.RATE: {"rating": "5"}, Verb.JOIN: {"name": "Otto", "score": "30"}, Verb.FILL_IN: {"stat": "WS"}}
# Who may send each of the panel's forms, and what they write in it.
PANEL_FORMS = {
    PanelForm.SOURCE: (OWNER, {"source": "troll", **HANS}),
    PanelForm.TEST: (OWNER, {"stat": "WS"}),
    PanelForm.MODIFIER: (GM, {"modifier": "10"}),
    PanelForm.NPCS: (GM, {"name": "Otto", "score": "30"}),
    PanelForm.CHARACTER: (EVERYONE, {"name": "Otto", "score": "30"}),
    PanelForm.SHEET: (OWNER, {"skills": "Climb 40"}),
    PanelForm.POINTS: (GM, {"points": "1", **HANS}),
}
FOURTH_EDITION = ("frenzy", Verb.CHOOSE, Verb.CORNERED)


@pytest.fixture
async def people(table):
    await table.gm("campaign new", name="Ours")
    await table.gm(
        "character add", name="Hans", cl=42, profile="WS 40", fate=2, insanity=6, player=table.anna.actor
    )
    await table.gm("fear", source="bear", roll=60)
    other = table.seat("other gm")
    await other.at(table.guild.create_text_channel("theirs"))("campaign new", name="Theirs")
    manager = table.seat("manager", manage_guild=True)
    return {
        "stranger": table.ben,
        "other gm": other,
        "player": table.anna,
        "manager": manager,
        "gm": table.gm,
    }


async def under_fourth_edition(table):
    await table.gm("scene end")
    await table.gm("campaign settings", rules="4e")
    await table.gm("fear", source="wraith", roll=60)


async def check(table, people, allowed, act):
    """Those who may not must leave no trace. What the others change is put back between them."""
    before = await dump(table.database)
    for role in people.keys() - allowed:
        shown = await act(people[role])
        assert shown.private and FORBIDDEN.search(shown.text), (role, shown)
        assert await dump(table.database) == before, role
    restore = await table.snapshot()
    for role in allowed:
        shown = await act(people[role])
        assert not FORBIDDEN.search(shown.text), (role, shown)
        await restore()


async def test_the_matrix_has_every_command_and_button(table):
    commands = {
        c.qualified_name for c in table.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)
    }
    assert commands == COMMANDS.keys()
    # Each move says who may make it, only the GM is shown a held card's button, and a spacer is greyed out.
    assert set(Verb) - {Verb.MOVE, Verb.POST, Verb.SPACER} == BUTTONS.keys() | WELCOME.keys()


@pytest.mark.parametrize("command", COMMANDS)
async def test_who_may_use_each_command(table, people, command):
    if command in FOURTH_EDITION:
        await under_fourth_edition(table)
    await check(
        table, people, COMMANDS[command][0], lambda person: person(command, **options_for(command, table))
    )


async def test_options_that_are_the_gms(table, people):
    for command, options in GM_OPTIONS:
        await check(
            table, people, GM, lambda person, command=command, options=options: person(command, **options)
        )


async def numbers_of(table):
    await table.gm("campaign settings", rolls="table")
    await table.gm("fear", source="troll")
    offer = Press.read((await table.gm("fear", source="dargon", who="Hans")).buttons["Dragon"][1])
    naming = Press.read((await table.gm("disorder add", who="Hans", name="fireb")).buttons["Firebug"][1])
    record, hans = await table.record(), await table.character()
    ids = {
        "hans": hans.id,
        "source": min(record.state.here.sources),
        "scene": record.state.here.id,
        "entry": record.last_entry,
        "naming": naming.numbers[0],
    }
    return record.id, {**ids, "waiting": hans.waiting[0].id, "offer": offer.numbers[0]}


def pressing(table, press, form=None):
    """Post the button in the open, where anyone can reach it."""
    channel = table.env.bot.get_channel(table.channel.id)

    async def act(person):
        message = await channel.send(view=view_of([Control("it", press)]))
        shown = Shown(await person.actor.click(message, label="it"))
        filled = form or FORMS.get(press.verb)
        return await person.fill(shown, **filled) if filled and shown.result.modal else shown

    return act


@pytest.mark.parametrize("verb", BUTTONS)
async def test_who_may_press_each_button(table, people, verb):
    campaign, ids = await numbers_of(table)
    allowed, numbers = BUTTONS[verb]
    if verb in FOURTH_EDITION:
        await under_fourth_edition(table)
        here = (await table.state()).here
        ids |= {"scene": here.id, "source": min(here.sources)}
    if verb is Verb.ANOTHER:
        ids["offer"] = Press.read(
            (await table.gm("fear", source="bear", who="Hans")).buttons["Another bear"][1]
        ).numbers[0]
    act = pressing(table, Press(verb, campaign, tuple(numbers(ids))))
    await check(table, people, allowed, act)


@pytest.mark.parametrize("form", PanelForm)
async def test_who_may_send_each_form_of_the_panel(table, people, form):
    allowed, filled = PANEL_FORMS[form]
    character = (await table.character()).id if form in (PanelForm.TEST, PanelForm.SHEET) else 0
    press = Press(Verb.FILL_IN, (await table.record()).id, (form.value, character))
    await check(table, people, allowed, pressing(table, press, filled))


async def test_who_may_press_each_button_of_the_welcome_card(table, people):
    await table.gm("scene end")
    await table.gm("character remove", character="Hans")
    join = Press.read((await table.gm("fear", source="dragon")).buttons["Join"][1])
    await table.gm("character add", name="Hans", cl=42)
    for verb, (allowed, numbers) in WELCOME.items():
        act = pressing(table, Press(verb, join.campaign, tuple(numbers(join.numbers[0]))))
        before, restore = await table.state(), await table.snapshot()
        for role, person in people.items():
            shown = await act(person)
            assert bool(FORBIDDEN.search(shown.text)) == (role not in allowed), (verb, role)
            assert role in allowed or await table.state() == before
            await restore()


async def test_nothing_on_another_server_sees_or_touches_this_one(table, people):
    campaign, ids = await numbers_of(table)
    before = await table.record()
    abroad = table.elsewhere()
    king = abroad.seat("king", administrator=True)
    for verb, (_, numbers) in BUTTONS.items():
        if verb is not Verb.FORGET:
            act = pressing(abroad, Press(verb, campaign, tuple(numbers(ids))))
            assert (await act(king)).refused("no longer applies"), verb
    for command in COMMANDS:
        shown = await king(command, **options_for(command, abroad))
        assert not re.search(r"Theirs|Bear ·|(CL|Cool) +42", shown.text), command
    assert await table.record() == before


async def test_a_role_can_be_gm_and_an_open_campaign_gives_everyone_the_powers(table):
    await table.anna("character add", name="Hans", cl=42)
    assert "gains 1 Insanity Point" in await table.ben("ip add", who="Hans", points="1")
    assert (await table.ben("campaign delete", name="Default")).refused("Manage Server")
    role = table.guild.create_role("Keepers")
    await table.anna("campaign gm add", member=role)
    keeper = table.seat("keeper", role)
    assert "gains 1 Insanity Point" in await keeper("ip add", who="Hans", points="1")
    assert role.mention in await table.ben("campaign show")
    await keeper("campaign gm remove", member=role)
    assert (await table.ben("campaign claim")).refused("has been claimed")
    assert (await table.ben("ip add", who="Hans", points="1")).refused("Only a GM")


async def test_binding_takes_powers_in_the_target_too(table, people):
    janitor = table.seat("janitor", manage_channels=True)
    for person in (table.gm, janitor):
        assert (await person("campaign bind", name="Theirs")).refused("Only a GM of Theirs")
    await janitor("campaign new", name="Mine")
    assert (await table.record()).gms == {janitor.id: False}
