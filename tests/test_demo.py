import pytest

from bot.demo.typist import Typist


@pytest.fixture
def typed(game):
    async def send(line):
        message = await Typist(game.env, game.gm.actor).send(game.channel, line)
        return " ".join([message.content, *(str(embed.to_dict()) for embed in message.embeds)])

    return send


async def test_a_line_typed_whole_runs_as_its_command(game, typed):
    assert "87 + 100 − 42 = 145" in await typed("/fear dragon who: Hans roll:87")
    await typed("/Character edit Hans name:Hans the Bold away:True")
    assert (await game.character("Hans the Bold")).away


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("/feer dragon", "no such command"),
        ("/character", "no such command"),
        ("/fear", "source"),
        ("/fear dragon roll:high", "no value for `roll`"),
        ("/fear dragon dice:5", "no option `dice`"),
        ("/undo it", "no option"),
        ("just talking", "just talking"),
    ],
)
async def test_any_other_line_changes_nothing(game, typed, line, answer):
    before = await game.state()
    assert answer in await typed(line)
    assert await game.state() == before
