import argparse
import asyncio

from benchmarks import isolation, kills, languages, load, migration, refusals, speed

PARTS = {
    "speed": speed.run,
    "stages": speed.stages,
    "prepared": speed.prepared,
    "burst": load.burst,
    "busy": load.busy,
    "archive": load.archive,
    "neighbours": load.neighbours,
    "isolation": lambda: isolation.run(arguments.only),
    "refusals": refusals.run,
    "endurance": load.endurance,
    "kills": kills.run,
    "languages": languages.run,
    "migration": migration.run,
}

parser = argparse.ArgumentParser(
    "python -m benchmarks", description="Linux only. TEST_POSTGRES_URL selects PostgreSQL."
)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
parser.add_argument("--only", default="", help="a pattern for the steps of isolation, such as 'crowd /round'")
arguments = parser.parse_args()
for part in arguments.parts or PARTS:
    if part not in PARTS:
        parser.error(f"there is no part called {part}")
    asyncio.run(PARTS[part]())
