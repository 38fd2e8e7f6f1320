"""Making an imported history add up to each character's points, and finding the first unused id."""

from collections import Counter

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.engine import npcs
from bot.rules.interface import registry
from bot.rules.interface.registry import rules_of
from bot.rules.model import Campaign, Character, Entry, Event, ref
from bot.rules.model.events import IP, BroughtForward, IpChanged
from bot.words import Words


class Balance:
    def __init__(self, state: Campaign) -> None:
        self.state, self.last_entry = state, 0
        self._tracks, self._ledger = registry.tracks(), Counter[tuple[int, str]]()
        waiting = (trial.id for character in state.characters.values() for trial in character.waiting)
        mobs = (npc.id for npc in npcs.mobs(state.npcs))
        self._last_id = max([0, *state.characters, *state.scene_ids, *state.secrets, *waiting, *mobs])

    def add(self, entry: Entry) -> None:
        if entry.number <= self.last_entry:
            raise Refusal("it is out of order.")
        self.last_entry, moved = entry.number, 0
        for event in entry.events:
            for named in (event.character, event.source):
                if named and named.id > self._last_id:
                    self._last_id = named.id
            for track, points in event.gains.items():
                if track not in self._tracks:
                    raise Refusal("no rule set here has a track called {name}.", name=track)
                moved += abs(points)
                if event.character and not entry.undone:
                    self._ledger[event.character.id, track] += points
        if moved:
            limits.within(Words("Its IP"), moved, 0, limits.TALLY)

    def brought_forward(self) -> list[Event]:
        """Whatever points the history does not account for."""
        rules = rules_of(self.state)
        return [
            _brought_forward(character, key, limits.within(Words("IP"), gap, -limits.TALLY, limits.TALLY))
            for key, track in self._tracks.items()
            for character in self.state.characters.values()
            if (gap := track(rules).points(character) - self._ledger[character.id, key])
        ]

    def ready_to_play(self) -> Campaign:
        state, rules, spare = self.state, rules_of(self.state), self._last_id + 1
        main = state.within(0).characters.values()
        playing = (
            state.here.round
            or state.here.sources
            or any(trial.retest for c in main for trial in c.waiting)
            or any(not held.lasting for c in main for held in rules.states(c))
        )
        if playing:
            state = state.but(here=state.here.but(id=spare, round=max(state.here.round, 1)))
        return state.but(last_id=spare)


def _brought_forward(character: Character, track: str, points: int) -> Event:
    if track == IP:
        return IpChanged(ref(character), ip=points, brought_forward=True)
    return BroughtForward(ref(character), points={track: points})
