from bot.ui.sending import backlog


def test_many_servers_at_once_put_the_bot_behind_until_they_are_answered(monkeypatch):
    monkeypatch.setattr(backlog, "_waiting", {})
    for _ in range(2):
        assert [backlog.join(server, server) for server in range(40)] == [False] * 32 + [True] * 8
        for server in [*range(40), 0]:
            backlog.leave(server, server)
