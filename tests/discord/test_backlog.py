import asyncio

from bot.ui.sending import backlog


def test_many_servers_at_once_put_the_bot_behind_until_they_are_answered(monkeypatch):
    monkeypatch.setattr(backlog, "_waiting", {})
    for _ in range(2):
        assert [backlog.join(server, server) for server in range(40)] == [False] * 32 + [True] * 8
        for server in [*range(40), 0]:
            backlog.leave(server, server)


async def test_earlier_cards_wait_for_a_backlog_but_not_for_ever(monkeypatch):
    monkeypatch.setattr(backlog, "_waiting", {server: {server} for server in range(40)})
    monkeypatch.setattr(backlog, "_LOOK_EVERY", 0.001)
    edit = asyncio.create_task(backlog.let_answers_go_first(0))
    await asyncio.sleep(0.01)
    assert not edit.done()
    with monkeypatch.context() as hurried:
        hurried.setattr(backlog, "_EDITS_WAIT", 0.002)
        await backlog.let_answers_go_first(0)
    for server in range(10):
        backlog.leave(server, server)
    await asyncio.wait_for(edit, 5)
