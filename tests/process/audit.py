"""What must hold of the database after any kill. It reads the rows, past every cache."""

from collections import Counter

from sqlalchemy import func, select

from bot.rules.interface import registry
from bot.rules.model import events as kinds
from bot.rules.model.event import EVERY_SCENE
from bot.storage.campaigns import Campaigns
from bot.storage.tables import entries, ledger, undo_images

_OF_SCENES = kinds.RoundEnded | kinds.SceneEnded | kinds.SceneSplit | kinds.ScenesMerged | kinds.ChangedScene


class Audit:
    """Of one campaign. Each entry is read once, and its sums are carried from kill to kill."""

    def __init__(self, place):
        self.place, self.campaign = place, 0
        self.interactions = set()
        self.standing = {}  # each entry that is not undone: its points, its row, and what it did to scenes
        self.points = Counter()  # by character and track
        self.last = self.undone = 0
        self.is_split = False

    async def check(self, connection):
        record = await Campaigns().find(connection, self.place)
        self.campaign = record.id

        def since(table):
            return select(table).filter_by(campaign_id=record.id).where(table.c.number > self.last)

        lines = {
            (r.number, r.character_id): (r.ip, r.points) for r in await connection.execute(since(ledger))
        }
        told = {}
        for row in await connection.execute(since(entries).order_by("number")):
            told |= self._take(row)
        assert self.last == record.last_entry, "half applied: history and the campaign disagree"
        assert lines == told, "half applied: history and the ledger disagree"

        marked = select(func.count()).select_from(entries).filter_by(campaign_id=record.id, undone=True)
        assert await connection.scalar(marked) == self.undone, "half applied: an undo"
        imaged = select(func.max(undo_images.c.number)).filter_by(campaign_id=record.id)
        assert not record.undoable or await connection.scalar(imaged) in self.standing, "half applied: images"

        state = record.state
        self.is_split = bool(state.elsewhere)
        rounds, places = _replayed(self.standing.values())
        scenes = {0: state.here} | state.elsewhere
        assert {key: max(scene.round, 1) for key, scene in scenes.items()} == rounds, "half applied: a round"
        assert state.places == places, "half applied: a move between scenes"
        for id, character in state.characters.items():
            faced = {one.source for one in (*character.encounters, *character.waiting) if one.source}
            assert faced <= scenes[places.get(id, 0)].sources.keys(), "half applied: a scene's sources"
        for key, track in registry.tracks().items():
            for character in state.characters.values():
                total = track(registry.rules_of(state)).points(character)
                assert total == self.points[character.id, key], "a ledger does not add up"

    def _take(self, row):
        """Returns the ledger's lines as its events give them."""
        assert row.number == self.last + 1, "half applied: a gap in history"
        assert row.interaction_id not in self.interactions, "doubled"
        self.last = row.number
        self.interactions.add(row.interaction_id)
        moved, lines, events = Counter(), {}, registry.read_events(row.events)
        for event in events:
            if event.character:
                moved.update({(event.character.id, track): points for track, points in event.gains.items()})
                ip, other = lines.get((row.number, event.character.id), (0, 0))
                gained = event.gains.get(kinds.IP, 0)
                lines[row.number, event.character.id] = (
                    ip + gained,
                    other + sum(event.gains.values()) - gained,
                )
            if isinstance(event, kinds.Undone):
                self.points.subtract(self.standing.pop(event.entry)[0])
                self.undone += 1
        self.points.update(moved)
        self.standing[row.number] = moved, row, [event for event in events if isinstance(event, _OF_SCENES)]
        return lines


def _replayed(standing):
    """Return each scene's round by its key, and the key of each character in a split one, from history."""
    rounds, places = {0: 1}, {}
    for _, row, events in standing:
        key = row.seen_in or 0
        for event in events:
            match event:
                case kinds.RoundEnded():
                    rounds[key] = event.round + 1
                case kinds.SceneEnded() if key:
                    del rounds[key]
                    places = {id: place for id, place in places.items() if place != key}
                case kinds.SceneEnded():
                    rounds[0] = 1
                case kinds.SceneSplit():
                    key = event.scene
                case kinds.ScenesMerged():
                    key = max(key, 0)
                    rounds = {other: round for other, round in rounds.items() if other not in event.scenes}
                case kinds.ChangedScene():
                    places[event.character.id] = key
        if row.seen_in == EVERY_SCENE and events:  # a move is recorded in the round that it leads to
            rounds[key] = max(row.round, 1)
    return rounds, {id: key for id, key in places.items() if key}
