"""Logging that keeps secrets out."""

import logging
import re

# An interaction's token is part of its URL, and network errors quote URLs.
_TOKEN_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s'\"?]+")


def redacted(text: str, token: str) -> str:
    text = _TOKEN_IN_URL.sub(r"\1***", text)
    return text.replace(token, "***") if token else text


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record), self._token)


def set_up(level: int, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    # Below INFO, the libraries log whole payloads: tokens, and everything that users type.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("discord").setLevel(max(level, logging.INFO))
    logging.getLogger("bot").setLevel(level)
