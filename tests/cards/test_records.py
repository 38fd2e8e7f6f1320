"""A record keeps to its own round and its own source, whatever is pressed on it later."""


async def test_a_rerolls_record_keeps_its_round(second):
    first = await second.gm("fear", source="dragon", who="Hans", roll=1)
    await second.gm("round")
    again = await second.gm("reroll", who="Hans", roll=98)
    await second.gm("round")
    assert "Round 2 · Record" in again.now()
    assert "Round 1 · Record" in first.now() and "Rolled 98" in first.now()


async def test_a_later_rounds_press_leaves_the_state_as_it_was(game):
    await game.gm("ip add", who="Hans", points="5")
    game.dice.load(3)
    card = await game.gm("fear", source="dragon", who="Hans", roll=70)
    assert "Minor Fear for 3 rounds" in card
    await game.gm("round")
    game.dice.load(1)
    await game.anna.press(card.now(), "Insanity test: Hans")
    assert "Minor Fear for 3 rounds" in card.now() and "Round 2 · Hans passed" in card.now()


async def test_a_hidden_terror_is_never_headed_as_fear(second):
    await second.gm("ip add", who="Hans", points="5")
    second.dice.load(99)
    card = await second.gm("fear", source="dragon", who="Hans", hidden=True)
    second.dice.load(1)
    await second.anna.press(card, "Insanity test: Hans")
    public = card.now().public
    assert "Hans passed the insanity test" in public and public.startswith("Something unseen\n")


async def test_a_die_below_another_roll_says_what_it_was_for(second):
    await second.gm("fear", source="skeleton", who="Hans", roll=99)
    await second.gm("campaign settings", rolls="button")
    board = await second.gm("round")
    await second.gm("test", who="Hans", stat="wp", roll=12)
    second.dice.load(88)
    await second.gm("ip add", who="Hans", points="1", test=True, roll=13)
    board = await second.anna.press(board.now(), "Roll")
    assert "withstands the horror 🎲 13 vs 35 · against Skeleton 🎲 88 vs 35" in board and "12" not in board
    assert "Skeleton: Frightened · Rolled 88" in await second.anna.press(board, "Act…")


async def test_a_test_card_never_takes_in_another_sources_roll(game):
    await game.gm("campaign settings", rolls="button")
    await game.gm("character add", name="Greta", cl=40)
    skeleton = await game.gm("fear", source="skeleton", who="Greta")
    vampire = await game.gm("fear", source="vampire", who="Hans")
    await game.gm("ip add", who="Hans", points="5")
    game.dice.load(90, 3, 90, 3)
    await game.gm.press(vampire.now(), "Roll the rest")
    await game.gm("round")
    for points in range(7):  # so that the next drawing reads back no further than the vampire
        await game.gm("fate set", who="Greta", points=points)
    await game.anna.press(vampire.now(), "Insanity test: Hans")
    assert "Rolled 90" in skeleton.now() and "Rolled 90" in vampire.now()
    assert "Skeleton" not in vampire.now()


async def test_a_past_round_says_why_someone_recovered(second):
    await second.gm("fear", source="skeleton", who="Hans", roll=99)
    board = await second.gm("status")
    await second.gm("source remove", source="skeleton")
    await second.gm("status")
    assert "Skeleton is gone\nHans recovers from Frightened" in board.now()
    assert "Live board" not in board.now()


async def test_a_failed_reroll_against_a_source_that_has_gone_says_why_it_leaves_no_state(second):
    card = await second.gm("fear", source="skeleton", who="Hans", roll=99)
    await second.gm("source remove", source="skeleton")
    again = await second.gm("reroll", who="Hans", roll=98)
    for record in (card.now(), again):
        assert "Hans: Unshaken" in record and "Rolled 98" in record and "Skeleton is gone." in record


async def test_a_reroll_in_a_fight_of_a_roll_from_before_it_keeps_its_round(second):
    await second.gm("character add", name="Greta", cl=40, wp=40)
    await second.gm("ip add", who="Hans", points="2", test=True, roll=100)
    await second.gm("fear", source="dragon", who="Greta")
    again = await second.gm("reroll", who="Hans", roll=85)
    await second.gm("scene end")
    assert "Round 1 · Record" in again.now()


async def test_roll_the_rest_never_puts_an_older_call_on_the_pressed_card(second):
    await second.gm("campaign settings", rolls="button")
    first = await second.gm("test", stat="WS", who="Hans")
    for points in range(7):  # so that the next drawing does not read back to it
        await second.gm("fate set", who="Hans", points=points)
    card = await second.gm("test", stat="BS", who="Hans")
    second.dice.load(91, 92)
    await second.gm.press(card, "Roll the rest")
    await second.gm("fate set", who="Hans", points=0)
    assert "Rolled 91" in first.now() and "Rolled 92" in card.now() and "Rolled 91" not in card.now()


async def test_a_waiting_halflings_card_is_titled_with_the_fear_of_its_size(fourth):
    await fourth.gm("character add", name="Pip", cl=40, species="halfling")
    await fourth.gm("campaign settings", rolls="button")
    card = await fourth.gm("fear", source="ghoul", who="Pip")
    assert card.public.startswith("Ghoul · Fear 1, by size\n") and "Pip: Waiting to roll" in card
