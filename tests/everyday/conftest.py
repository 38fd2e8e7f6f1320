import pytest

from tests.fourth_table import Fourth


@pytest.fixture
async def anke(table):
    """Under 4e, Anna plays Anke, and Ben plays Otto."""
    await table.gm("campaign claim")
    await table.gm("campaign settings", rules="4e")
    await table.gm(
        "character add",
        name="Anke",
        profile="WS 44 S 32 Ag 35 Int 31 WP 36 Fel 28",
        cl=46,
        fate=3,
        skills="Athletics 45, Perception 40",
        player=table.anna.actor,
    )
    await table.gm("character add", name="Otto", cl=30, wp=30, skills="Perception 25", player=table.ben.actor)
    return Fourth(table)
