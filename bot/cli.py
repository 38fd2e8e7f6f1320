"""The `fearbot` command."""

import argparse
import asyncio
import contextlib
import sys
from importlib import metadata, util
from pathlib import Path

from bot import config, health, languages, logs
from bot.errors import SetupError
from bot.rules.interface.registry import RULE_SETS
from bot.storage.urls import file_of, is_sqlite, parse_url


def main(arguments: list[str] | None = None) -> None:
    asked = _parser().parse_args(arguments)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            asked.run(asked)
    except SetupError as error:
        sys.exit(str(error))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "fearbot", description="Fear, terror and insanity for WFRP. With no command, runs the bot."
    )
    parser.add_argument("--version", action="version", version=metadata.version("fearbot"))
    parser.set_defaults(run=_run)
    commands = parser.add_subparsers(metavar="command")
    demo = commands.add_parser("demo", help="play in the browser, with no token and no network")
    demo.add_argument("--no-serve", action="store_true", help="print the opening scene and stop")
    demo.add_argument("--rules", choices=tuple(RULE_SETS), default="chart", help="the rule set to start with")
    demo.add_argument("--language", choices=languages.codes(), default="en", help="the language to play in")
    demo.add_argument("--empty", action="store_true", help="a first evening: no GM and no characters yet")
    demo.add_argument("--port", type=int, help="the page's port; by default a free one")
    demo.set_defaults(run=_demo)
    check = commands.add_parser("check", help="find what would spoil a game night, and say how to mend it")
    check.set_defaults(run=_check)
    backup = commands.add_parser("backup", help="copy the SQLite database, safely, while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.set_defaults(run=_backup)
    restore = commands.add_parser("restore", help="put a backup in the place of the SQLite database")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.set_defaults(run=_restore)
    transfer = commands.add_parser(
        "transfer", help="copy everything into a database that nobody has played on"
    )
    transfer.add_argument("url", metavar="URL")
    transfer.set_defaults(run=_transfer)
    commands.add_parser("health", help="succeed if the bot is running and well").set_defaults(run=_health)
    return parser


# Each command imports what it needs, so that the health check stays light.


def _run(_: argparse.Namespace) -> None:
    from bot import runner

    settings = config.load()
    logs.set_up(settings.log_level, settings.token)
    try:
        asyncio.run(runner.run(settings))
    except SetupError as error:  # it may quote Discord or the network
        raise SetupError(logs.redacted(str(error), settings.token)) from None


def _check(_: argparse.Namespace) -> None:
    from bot.check import report

    if asyncio.run(report.run()):
        sys.exit(1)


def _demo(asked: argparse.Namespace) -> None:
    if not util.find_spec("simcord"):
        raise SetupError('The demo needs its extra. In the fearbot folder: pip install ".[demo]"')
    from bot.demo import table

    asyncio.run(
        table.run(
            asked.rules, serve=not asked.no_serve, port=asked.port, empty=asked.empty, language=asked.language
        )
    )


def _backup(asked: argparse.Namespace) -> None:
    from bot.storage.maintenance.backup import back_up

    url = config.load().database
    if not is_sqlite(url):
        raise SetupError("fearbot backup is for SQLite. Back up PostgreSQL with pg_dump.")
    back_up(file_of(url), asked.file)
    print(f"Backed up to {asked.file}, and checked.")


def _restore(asked: argparse.Namespace) -> None:
    from bot.storage.maintenance.restore import restore

    url = config.load().database
    if not is_sqlite(url):
        raise SetupError("fearbot restore is for SQLite. Restore PostgreSQL with pg_restore or psql.")
    if kept := restore(asked.file, file_of(url)):
        print(f"The old database is kept as {kept}")
    print(f"Checked {asked.file}, and restored it to {file_of(url)}. Start the bot.")


def _transfer(asked: argparse.Namespace) -> None:
    from bot.storage.maintenance.transfer import transfer

    copied = asyncio.run(transfer(config.load().database, parse_url(asked.url)))
    for table, rows in copied.items():
        print(f"{rows:>12,}  {table}")
    print("Every row was checked. Set DATABASE_URL to the new database, and start the bot.")


def _health(_: argparse.Namespace) -> None:
    health.check(config.load())
    print("Healthy")
