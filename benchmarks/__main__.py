import argparse
import asyncio

from benchmarks import kills, languages, load, migration, refusals, speed

PARTS = {
    "speed": speed.run,
    "stages": speed.stages,
    "prepared": speed.prepared,
    "burst": load.burst,
    "busy": load.busy,
    "archive": load.archive,
    "neighbours": load.neighbours,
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
for part in parser.parse_args().parts or PARTS:
    if part not in PARTS:
        parser.error(f"there is no part called {part}")
    asyncio.run(PARTS[part]())
