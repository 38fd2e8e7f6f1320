import logging

from bot.logs import Redacting


def test_tokens_are_kept_out_of_messages_and_tracebacks():
    error = OSError(
        "POST /api/v10/interactions/123/aW50ZXJhY3Rpb24/callback and /webhooks/45/c2VjcmV0?wait=1"
    )
    record = logging.LogRecord(
        "bot", logging.ERROR, "", 0, "Sent %s", ("Bot my.token",), (OSError, error, None)
    )
    line = Redacting("my.token").format(record)
    assert "Sent Bot ***" in line and "/interactions/123/***/callback and /webhooks/45/***?wait" in line
