"""Whatever is pressed, in whatever order: every button does something, and the card tells the truth."""

import random

import pytest

from bot.rules.interface.registry import RULE_SETS, rules_of
from bot.ui.controls import Press

SOURCES = ["dragon", "troll", "skeleton", "bloodletter"]


async def follow_through(gm, shown, label, chance):
    """Answer whatever a press asks, until something is stored."""
    for _ in range(4):
        shown = await gm.press(shown, label)
        if shown.result.modal:
            boxes = [part["component"]["custom_id"] for part in shown.result.modal["components"]]
            return await gm.fill(shown, **{box: str(chance.randint(1, 100)) for box in boxes})
        if not (shown.private and shown.buttons):
            break
        label = chance.choice(sorted(shown.buttons))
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
        shown = await follow_through(gm, card, label, chance)
        after = await table.record()
        assert after.last_entry > before.last_entry, f"{label} did nothing: {shown}\non {card}"
        pressed.add(Press.read(card.buttons[label][1]).verb)
        card = shown if shown.public and not shown.edited else card.now()
        for character in after.state.characters.values():
            if "Facing" in card.public and (state := rules_of(after.state).condition(character)):
                assert f"{character.name}: {state.title}" in card.public
    assert len(pressed) >= 4
