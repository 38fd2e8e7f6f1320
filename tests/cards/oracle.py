"""Replays a campaign's exported history. It imports nothing from the bot, and so shares no fault with it."""

from collections import Counter
from dataclasses import dataclass

IP, CORRUPTION = "Insanity", "Corruption"
TABLE, CELLAR = "table", "cellar"  # a channel, and a thread of it


@dataclass(eq=False)
class Happening:
    """An event of a change that is not undone."""

    event: dict
    entry: int
    scene: int  # the id of a split scene; the main ones count down from −1
    beside: set  # the other scenes that were being played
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
        self.gains, self.secret = gains_of(event), bool(event.get("secret"))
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
    def __init__(self, export, made):
        """`made` gives each change's channel, and whether the main scene was then running."""
        self.export, self.happenings, self.refunds = export, [], []
        self.characters = {c["name"]: c for c in (*export["characters"], *export.get("npcs", ()))}
        self.entries = {entry["number"]: entry for entry in export["history"]}
        self.last, self.main, self.rounds = max(self.entries), -1, {-1: 1}  # of each scene being played
        self.points, self.places = {}, {}  # by character
        self.channels, self.joined = {}, {}  # the split scene in each channel; what each scene merged into
        self.scenes = {}  # by change
        for number, entry in sorted(self.entries.items()):
            if not entry["undone"]:
                self._play(entry, *made.get(number, (TABLE, False)))
        self.standing = [happening for happening in self.happenings if happening.stands]

    def scene_in(self, channel):
        """Return the scene that is played in a channel. A thread without its own has its parent's."""
        played = (self.channels.get(channel), self.channels.get(TABLE), self.main)
        return next(scene for scene in played if scene in self.rounds)

    def scene_of(self, name):
        return self.places[name] if self.places.get(name) in self.rounds else self.main

    def part_of(self, scene):
        """Return the scene that this one has become part of, or else itself."""
        return self.part_of(self.joined[scene]) if scene in self.joined else scene

    def exported(self, scene):
        """Return the round and the sources that the export gives for a scene."""
        main = {"round": self.export["campaign"]["round"], "sources": self.export["sources"]}
        found = next((split for split in self.export.get("scenes", ()) if split["id"] == scene), main)
        return found["round"], found["sources"]

    def _regroup(self, events, channel, running):
        """Play a split or a merge, and return the scene that its characters go to."""
        first, here = events[0], self.scene_in(channel)
        movers = [event["character"]["name"] for event in events if event["kind"] == "changed-scene"]
        merged = [scene for event in events for scene in event.get("scenes", ())]
        to = first.get("scene", self.main)
        if first.get("opens"):
            self.rounds[to] = max(self.rounds[self.scene_of(name)] for name in movers)
        if first["kind"] == "scene-split":
            self.channels = {c: scene for c, scene in self.channels.items() if scene != to} | {channel: to}
        elif not running:
            self.rounds[to] = self.rounds[merged[0] if here == to else here]
        for scene in merged:
            self.joined[scene] = to
            del self.rounds[scene]
        self.places |= dict.fromkeys(movers, to)
        return to

    def _play(self, entry, channel, running):
        scene, replaced = self.scene_in(channel), {}
        if entry["events"] and entry["events"][0]["kind"] in ("scene-split", "scenes-merged"):
            scene = self._regroup(entry["events"], channel, running)
        self.scenes[entry["number"]], round, beside = scene, self.rounds[scene], set(self.rounds) - {scene}
        for event in entry["events"]:
            points = self.points.setdefault(event.get("character", {}).get("name"), Counter())
            points.update(gains_of(event))
            now = Happening(event, entry["number"], scene, beside, round, dict(points))
            if now.kind == "npcs-joined":
                members = range(1, event.get("members", 0) + 1)  # older history has no count
                self.places |= {f"{event['name']} {number}": scene for number in members}
            if now.kind == "retracted":
                self.refunds.append(now)
                replaced.setdefault((now.name, now.source), []).append(self._take_back(now))
                continue
            if tests := replaced.get((now.name, now.source)):
                # Several are taken back newest first, and made again oldest first.
                earlier = tests.pop() if tests[1:] and tests[-1].kind == now.kind else tests[-1]
                now.rounds |= earlier.rounds
                now.in_place = Counter(earlier.in_place)
                now.in_place.subtract(earlier.gains)
                now.in_place.update(now.gains)
            self.happenings.append(now)
            if now.kind == "round-ended":
                assert event["count"] >= round, "a round has ended twice"
                round = self.rounds[scene] = event["count"] + 1
            elif now.kind == "scene-ended":
                del self.rounds[scene]
                if scene == self.main:
                    self.main -= 1
                    self.rounds[self.main] = 1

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
        """Return whether they have met any source since a scene last ended with them in it."""
        scene, met = self.scene_of(name), []
        for happening in reversed(self.of(name)):
            if scene is not None and happening.scene != scene:
                break
            met += [happening.kind] * bool(happening.source or happening.kind == "effect-set")
            scene = None if happening.kind == "changed-scene" else happening.scene
        return any(kind not in ("awaited", "roll-dropped") for kind in met)

    def touched(self, number):
        """Return the names of the characters that a change bears on, or that the change it undoes did."""
        events = self.entries[number]["events"]
        undone = [
            e for event in events if event["kind"] == "undone" for e in self.entries[event["count"]]["events"]
        ]
        return {event.get("character", {}).get("name") for event in (*events, *undone)}
