"""Runs each part of the check, and prints what it finds."""

import logging
import sys

from bot import config, logs
from bot.check import local, online
from bot.check.finding import Finding


async def run() -> int:
    """Print the findings as they come, and return the number of faults."""
    settings, refused = config.read()
    logs.set_up(logging.ERROR, settings.token)  # discord.py would warn of what the findings say
    faults = 0

    def show(finding: Finding) -> None:
        nonlocal faults
        faults += finding.level == "FAULT"
        lines = logs.redacted(finding.text, settings.token).splitlines()
        # A server's name is a stranger's text, which must neither steer the terminal nor fail to print.
        text = "\n       ".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
        encoding = sys.stdout.encoding or "ascii"
        print(f"{finding.level:7}{text.encode(encoding, 'replace').decode(encoding)}", flush=True)

    for finding in local.settings(settings, refused):
        show(finding)
    if "DATABASE_URL" not in refused:
        for finding in (await local.database(settings), local.backups(settings)):
            show(finding)
    async for finding in online.findings(settings):
        show(finding)
    if faults:
        print(f"\n{faults} fault{'s' * (faults > 1)} to mend. Then run fearbot check again.")
    else:
        print("\nNo faults were found.")
    return faults
