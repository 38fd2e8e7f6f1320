"""The start's migration, in a process that is killed at a chosen step."""

import asyncio
import os
import signal
import sys

from sqlalchemy import Engine, Pool, event

from bot.storage.maintenance.migrate import migrate


def migrate_until(url, fatal, report):
    """A step is a statement, a commit, a closed connection, or a move in making the backup."""
    taken = []

    def step(name):
        if len(taken) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)
        taken.append(name)

    event.listen(Engine, "before_cursor_execute", lambda _, __, statement, *___: step(statement.strip()))
    event.listen(Engine, "commit", lambda *_: step("commit"))
    event.listen(Pool, "close", lambda *_: step("close"))
    sys.addaudithook(lambda name, _: name in ("sqlite3.connect", "os.rename", "shutil.rmtree") and step(name))
    asyncio.run(migrate(url))
    report.send(taken)
