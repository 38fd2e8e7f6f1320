"""Replays a campaign's exported history. It imports nothing from the bot, and so shares no fault with it."""

from collections import Counter
from dataclasses import dataclass

IP, CORRUPTION = "Insanity", "Corruption"


@dataclass(eq=False)
class Happening:
    """An event of a change that is not undone."""

    event: dict
    entry: int
    scene: int  # how many scenes had ended before it
    round: int
    totals: dict  # its character's points just after it
    stands: bool = True

    def __post_init__(self):
        event = self.event
        self.kind, self.name = event["kind"], event.get("character", {}).get("name")
        self.source = event.get("source", {}).get("id")
        self.working = event.get("throw") or event.get("working") or {}
        self.die = self.working.get("roll") or self.working.get("test", {}).get("total")
        self.die = event.get("roll") if self.kind == "4e-mutated" else self.die
        self.duration = self.working.get("duration", {}).get("total")
        self.gains = gains_of(event)
        self.rounds = {self.round}  # with those of the rolls that it replaces
        self.in_place = self.totals  # had it been made when the first of those was

    def left(self, track, total):
        """Return whether it left its character with that total."""
        return total in (self.totals.get(track, 0), self.in_place.get(track, 0))


def gains_of(event):
    corruption = event.get("others", {}).get("corruption") or (
        event["kind"].startswith("4e-") and event.get("points")
    )
    return {track: points for track, points in ((IP, event.get("ip")), (CORRUPTION, corruption)) if points}


class Replay:
    def __init__(self, export):
        self.export, self.happenings, self.refunds = export, [], []
        self.characters = {c["name"]: c for c in (*export["characters"], *export.get("npcs", ()))}
        self.entries = {entry["number"]: entry for entry in export["history"]}
        self.last, self.scene, self.round = max(self.entries), 0, 1
        self.points, self.rounds = {}, {}  # by character, and by the change that began in them
        for number, entry in sorted(self.entries.items()):
            self.rounds[number] = self.round
            if not entry["undone"]:
                self._play(entry)
        self.standing = [happening for happening in self.happenings if happening.stands]

    def _play(self, entry):
        scene, replaced = self.scene, {}
        for event in entry["events"]:
            points = self.points.setdefault(event.get("character", {}).get("name"), Counter())
            points.update(gains_of(event))
            now = Happening(event, entry["number"], scene, self.round, dict(points))
            if now.kind == "retracted":
                self.refunds.append(now)
                replaced[now.name, now.source] = self._take_back(now)
                continue
            if earlier := replaced.get((now.name, now.source)):
                now.rounds |= earlier.rounds
                now.in_place = Counter(earlier.in_place)
                now.in_place.subtract(earlier.gains)
                now.in_place.update(now.gains)
            self.happenings.append(now)
            if now.kind == "round-ended":
                self.round = event["count"] + 1
            elif now.kind == "scene-ended":
                self.scene, self.round = self.scene + 1, 1

    def _take_back(self, retraction):
        """Strike out the roll that it names, and whatever else of that change it refunds."""
        theirs = [h for h in self.happenings if h.stands and h.name == retraction.name]
        die = retraction.event.get("roll")
        test = next(h for h in reversed(theirs) if h.source == retraction.source and die in (h.die, None))
        test.stands, owed = False, Counter(retraction.gains)
        owed.update(test.gains)
        for later in theirs[theirs.index(test) + 1 :]:
            follows = later.kind in ("4e-mutated", "4e-lost") or (later.gains and any(owed.values()))
            if later.entry == test.entry and follows:
                later.stands = False
                owed.update(later.gains)
        assert not any(owed.values()), f"the refund does not match its roll: {retraction}"
        return test

    def of(self, name):
        return [happening for happening in self.standing if happening.name == name]

    def points_at(self, name, track, entry):
        """Return what the rolls that stand had cost by the end of that change."""
        return sum(h.gains.get(track, 0) for h in self.of(name) if h.entry <= entry)

    def state(self, name):
        """Return the name of the character's worst state and its rounds left, or two Nones."""
        effect = self.characters.get(name, {}).get("effect") or {}
        return effect.get("name"), effect.get("rounds_left")

    def is_tested(self, name):
        """Return whether they have met any source of the running scene."""
        met = (h for h in self.of(name) if h.scene == self.scene and (h.source or h.kind == "effect-set"))
        return any(h.kind not in ("awaited", "roll-dropped") for h in met)

    def touched(self, number):
        """Return the names of the characters that a change bears on, or that the change it undoes did."""
        events = self.entries[number]["events"]
        undone = [
            e for event in events if event["kind"] == "undone" for e in self.entries[event["count"]]["events"]
        ]
        return {event.get("character", {}).get("name") for event in (*events, *undone)}
