"""What must hold of the database after any kill. It reads the rows, past every cache."""

from collections import Counter

from sqlalchemy import func, select

from bot.rules.interface import registry
from bot.rules.model import events as kinds
from bot.storage.campaigns import Campaigns
from bot.storage.tables import entries, ledger, undo_images


class Audit:
    """Of one campaign. Each entry is read once, and its sums are carried from kill to kill."""

    def __init__(self, place):
        self.place, self.campaign = place, 0
        self.interactions = set()
        self.standing = {}  # each entry that is not undone: its points, and whether it ended a round
        self.points = Counter()  # by character and track
        self.last = self.undone = 0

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
        rounds = next((ended for _, ended in reversed(self.standing.values()) if ended is not None), 0)
        assert max(state.round, 1) == max(rounds, 1), "half applied: the round"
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
        moved, lines, round = Counter(), {}, None
        for event in registry.read_events(row.events):
            if event.character:
                moved.update({(event.character.id, track): points for track, points in event.gains.items()})
                ip, other = lines.get((row.number, event.character.id), (0, 0))
                gained = event.gains.get(kinds.IP, 0)
                lines[row.number, event.character.id] = (
                    ip + gained,
                    other + sum(event.gains.values()) - gained,
                )
            if isinstance(event, kinds.RoundEnded):
                round = event.round + 1
            elif isinstance(event, kinds.SceneEnded):
                round = 0
            elif isinstance(event, kinds.Undone):
                self.points.subtract(self.standing.pop(event.entry)[0])
                self.undone += 1
        self.points.update(moved)
        self.standing[row.number] = moved, round
        return lines
