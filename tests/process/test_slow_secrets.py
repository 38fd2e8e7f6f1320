"""Discord shows a command as typed above its placeholder, so a slow answer must not give a name away."""

import pytest

from tests.process.test_faults import while_locked


async def test_a_slow_question_about_a_gms_creature_is_deferred_in_private(wire, empty_url):
    await wire.start()
    await wire.slash("campaign claim")
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    await wire.slash("creature add", {"name": "The Grey Widow", "rating": 137})
    (asked,) = await while_locked(empty_url, 1.5, wire.slash("fear", {"source": "the grey wid"}))
    await asked.until(lambda reply: reply.cards)
    assert asked.kind == 5 and "The Grey Widow" in str(asked.messages)
    assert all(message["flags"] & 64 for message in asked.messages)


@pytest.mark.parametrize("has_a_secret", [False, True])
async def test_the_first_command_after_a_start_is_deferred_in_private_only_for_a_secret(
    wire, empty_url, has_a_secret
):
    await wire.start()
    await wire.slash("campaign claim")
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    await wire.slash("fear", {"source": "troll", "hidden": has_a_secret})
    await wire.stop()
    await wire.start()
    (asked,) = await while_locked(empty_url, 1.5, wire.slash("fear", {"source": "dragon"}))
    await asked.until(lambda reply: reply.cards)
    assert asked.kind == 5 and asked.ephemeral == has_a_secret
