"""Whatever is pressed, in whatever order: every button does something, and the card tells the truth."""

import random

import pytest

from bot.rules.interface.registry import RULE_SETS, rules_of
from bot.ui.controls import Press
from tests.cards.player import filled_in
from tests.cards.reader import Reading

SOURCES = ["dragon", "troll", "skeleton", "bloodletter"]


async def follow_through(table, shown, label, chance):
    """Answer whatever a press asks, until something is stored."""
    gm, before = table.gm, (await table.record()).last_entry
    for _ in range(5):
        shown = await gm.press(shown, label)
        if shown.result.modal:
            return await gm.fill(shown, **filled_in(shown.result.modal, chance))
        if not (shown.private and shown.buttons) or (await table.record()).last_entry > before:
            break
        # The panel's forms are always there, whatever is typed into them.
        label = chance.choice(sorted(b for b in shown.buttons if b != "Refresh" and not b.endswith("…")))
    return shown


@pytest.mark.parametrize("rolls", ["bot", "table"])
@pytest.mark.parametrize("rules", list(RULE_SETS))
async def test_any_sequence_of_presses(table, rules, rolls):
    chance, gm = random.Random(f"{rules}{rolls}a"), table.gm
    await gm("campaign claim")
    await gm("campaign settings", rules=rules, rolls=rolls, threshold=2)
    for name, score in (("Hans", 25), ("Greta", 45), ("Otto", 70)):
        await gm("character add", name=name, cl=score, wp=score, profile="T 20", fate=2)
    card, pressed, set_up = None, set(), (await table.record()).undoable
    for _ in range(40):
        if (await table.record()).undoable == set_up or not card.buttons or chance.random() < 0.1:
            card = await gm(
                "fear", source=chance.choice(SOURCES), who=chance.choice(["party", "Hans"]), another=True
            )
        label, before = chance.choice(sorted(card.buttons)), await table.record()
        shown = await follow_through(table, card, label, chance)
        after = await table.record()
        assert after.last_entry > before.last_entry, f"{label} did nothing: {shown}\non {card}"
        pressed.add(Press.read(card.buttons[label][1]).verb)
        stored = table.env.backend.messages[table.channel.id].values()
        public = [message for message in stored if not message.is_ephemeral]
        card = shown if shown.public and not shown.edited else card.now()
        card.buttons = {name: at for name, at in card.buttons.items() if not at[0].ephemeral}
        for board in (Reading(message, ["Hans", "Greta", "Otto"]) for message in public):
            for character in after.state.characters.values() if board.kind == "board" else ():
                if state := rules_of(after.state).condition(character):
                    assert str(state.title) in board.headings[character.name], board
    assert len(pressed) >= 4
