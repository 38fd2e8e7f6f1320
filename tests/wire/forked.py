"""Runs `python -m bot` in a fork of a process that has done its imports, which take most of a start."""

import asyncio
import multiprocessing
import os
import runpy
import sys


def forking():
    """Return a multiprocessing context whose processes begin with the bot imported."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "bot.cli", "bot.runner", "aiosqlite"])
    return context


def _run(arguments, env, folder, log):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    with open(log, "ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    runpy.run_path(os.path.join(os.path.dirname(__file__), "site", "sitecustomize.py"))
    sys.argv[1:] = arguments
    runpy.run_module("bot", run_name="__main__")


class Forked:
    """As much of asyncio's `Process` as the tests use."""

    def __init__(self, arguments, env, folder, log):
        log.touch()
        self._process = forking().Process(target=_run, args=(arguments, env, folder, log))
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.01)
        return self.returncode
