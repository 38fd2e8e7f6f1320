"""Time to the answer, beside the no-op, on a new database and on an old one."""

from collections import defaultdict
from statistics import median, quantiles

from benchmarks.rig import fearbot, noop_bot

ROUNDS, WARM_UP = 400, 50


async def run() -> None:
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    async with noop_bot() as noop, fearbot() as new, fearbot(stored_servers=10_000, entries=100_000) as old:
        # In turns, so that the machine's moods fall on all alike.
        for _ in range(WARM_UP + ROUNDS):
            for age, wire in (("new", new), ("old", old)):
                times["no-op", "new"].append((await noop.slash("noop")).finished)
                reply = await wire.slash("fear", {"source": "dragon"})
                assert "Otto" in reply.text and not reply.ephemeral
                times["/fear for five", age].append(reply.finished)
                times["/insanity", age].append((await wire.slash("insanity")).finished)
                times["autocomplete", age].append(
                    (await wire.slash("fear", {"source": "dra"}, focused="source")).finished
                )
                await wire.slash("scene end")
    kept = {key: [seconds * 1000 for seconds in each[WARM_UP:]] for key, each in times.items()}
    yardstick = median(kept["no-op", "new"])
    print(f"no-op: median {yardstick:.2f} ms")
    for name in ("/fear for five", "/insanity", "autocomplete"):
        fresh, aged = median(kept[name, "new"]), median(kept[name, "old"])
        print(
            f"{name}: median {fresh:.2f} ms ({fresh / yardstick:.1f} x no-op), "
            f"p95 {quantiles(kept[name, 'new'], n=20)[-1]:.2f} ms; "
            f"old database {aged:.2f} ms ({aged / fresh:.2f} x)"
        )
