"""Checks what a player reads against the replay of history."""

import re
from dataclasses import dataclass

from tests.cards.oracle import CORRUPTION, IP, Replay
from tests.cards.player import HIDDEN, MOB, MOB_SIZE, NEWCOMER, PARTY
from tests.cards.reader import Reading, number, on_the_board

_CALM = {"Not Impressed", "Unshaken", "Unafraid", "Fine", "No test needed"}
_FOURTH = {"Afraid", "Fatigued", "Frenzy", "Hatred", "Animosity", "Prejudice", "Immune"}
SUMMARY, _SOURCE = "The scene ends", f"(?:Dragon|Skeleton|Vampire|{HIDDEN})"
_OVER = re.compile("This scene has joined another|No roll is waiting here")
_NO_STATE = {"Not tested", "Waiting to roll", "Out of the scene"}


def _only_exempt(character):
    """Return whether they have met nothing but an Intimidate test that was not aimed at them."""
    return {met["state"] for met in character.get("encounters", ())} == {"exempt"}


@dataclass
class Seen:
    """What is remembered of one message."""

    made_by: int  # the change that it answered, or 0
    reading: Reading
    scene: int  # that it tells of
    drawn_at: int  # the latest change when its text last changed
    end: int = 0  # of a summary: the change that ended its scene


class Channel:
    """Reads every public message after each step."""

    def __init__(self, states):
        self.states = {*states, *_CALM, *_NO_STATE, *_FOURTH}
        self.seen, self.after = {}, {}  # by message; the replay after each change
        self.replay, self.made = None, {}

    def check(self, export, messages, channel):
        """Check the messages of both channels, after a step that was taken in this one."""
        before = self.replay
        news = range(before.last + 1, export["history"][-1]["number"] + 1) if before else ()
        self.made |= {number: (channel, bool(before.exported(before.main)[0])) for number in news}
        replay = Replay(export, self.made)
        self.replay = self.after[replay.last] = replay
        assert len(replay.rounds) == 1 + len(export.get("scenes", ())), "a scene has been lost or kept"
        here, boards = replay.scenes.get(max(news, default=0), replay.scene_in(channel)), []
        for message in messages:
            card = Reading(message, [*PARTY, MOB, NEWCOMER])
            seen = self.seen.setdefault(card.id, Seen(max(news, default=0), card, here, replay.last))
            earlier, seen.reading = seen.reading, card
            if card.whole != earlier.whole:
                seen.drawn_at = replay.last
            was_one = card is not earlier and (
                earlier.kind == "board" or earlier.title == SUMMARY or _OVER.match(earlier.text)
            )
            if card.kind == "board" and not was_one:
                seen.scene = replay.scene_in(channel)
            boards += [seen.scene] * (card.kind == "board")
            try:
                self._check(card, seen)
                if card.kind == earlier.kind == "record" and card.title == earlier.title:
                    self._check_unchanged(card, earlier, news)
            except AssertionError as error:
                error.add_note(f"The card:{card}Before this step:{earlier}")
                raise
        assert len(boards) == len(set(boards)), "two messages claim to be one scene's board"

    def _check(self, card, seen):
        replay = self.replay
        assert card.kind, "it does not say whether it is the board, a record or taken back"
        assert card.buttons_named() <= card.buttons, "it names a button that it lacks"
        if not any(event["kind"] == "revealed" for e in replay.entries.values() for event in e["events"]):
            assert HIDDEN not in repr(card), "it names a hidden source"
        if card.kind == "taken back":
            assert not any(card.dice(name) or card.costs(name) for name in card.lines), "it is not struck out"
            return
        is_summary, was_live = card.title == SUMMARY, card.title.startswith("Round") or _OVER.match(card.text)
        if card.kind == "record" and seen.made_by and not (is_summary or was_live):
            assert not replay.entries[seen.made_by]["undone"], "its change is undone"
        met = " ".join(h.event.get("source", {}).get("name", "") for h in replay.happenings)
        for source in re.findall(_SOURCE, card.title + card.text):
            assert source in met, f"nobody has met {source}"
        for name in card.lines.keys() & set(PARTY):
            self._check_dice(card, name, seen.scene)
            if not is_summary:
                self._check_costs(card, name)
        if is_summary:
            self._check_summary(card, seen)
        elif card.kind == "board":
            self._check_board(card, seen.scene)
        elif card.kind == "call":
            self._check_call(card, seen.scene)
        elif card.text == "The last roll is in.":
            assert not self._waiting(self.after[seen.made_by], seen.scene), "a roll was still waiting"
        elif card.kind == "look-up":
            self._check_ledger(card, seen)
        else:
            self._check_record(card, seen)
            if not was_live:
                self._check_nothing_is_missing(card, seen)

    def _rolls(self, name, die):
        return [
            happening for happening in self.replay.of(name) if happening.die == die and not happening.secret
        ]

    def _check_dice(self, card, name, scene):
        for die, line, labelled in card.dice(name):
            rolls = self._rolls(name, die)
            assert rolls, f"{name} has no roll of {die} that stands"
            if card.kind != "look-up" and (round := labelled or card.round):
                assert any(round in h.rounds for h in rolls), f"{die} is not of round {round}"
            if card.kind == "board":
                assert any(h.scene == scene for h in rolls), f"{die} is of another scene"
            elif card.kind == "record":
                assert any(scene not in h.beside for h in rolls), f"{die} is of another scene"
            if theirs := number(r"Rolled .*Rolled (\d+)", line):
                others = (h.event["opponent"]["working"] for h in rolls if "opponent" in h.event)
                assert theirs in [other["test"]["total"] for other in others], f"nobody opposed with {theirs}"
            if duration := number(r"Rounds: (\d+)", line):
                assert duration in [h.duration for h in rolls], f"{die} did not come with {duration} rounds"
            if verdict := re.search(r"against \D*?(−?\d+): (passed|failed)", line):
                passed = die <= int(verdict[1].replace("−", "-"))
                assert passed == (verdict[2] == "passed") or not 5 < die < 96, f"{die} has the wrong verdict"

    def _check_costs(self, card, name):
        theirs = self.replay.of(name)
        for track, points, total in card.costs(name):
            alike = [h for h in theirs if h.gains.get(track, 0) * points > 0]
            moves = [h.gains[track] for h in alike]
            sums = {sum(moves[i:j]) for j in range(len(moves) + 1) for i in range(j)}
            summed = card.kind == "board" or "earlier result" in card.of(name)
            assert points in (sums if summed else moves), f"{name} has no {points:+}"
            assert total is None or any(h.gains[track] == points and h.left(track, total) for h in alike), (
                f"{points:+} did not bring {name} to {total}"
            )
        for track, points in card.refunds(name):
            assert any(h.name == name and h.gains.get(track) == points for h in self.replay.refunds)
        if card.kind == "record":
            for track, total in card.totals(name):
                assert any(h.left(track, total) for h in theirs), f"{name} never had {total}"

    def _waiting(self, replay, scene):
        return {n for n in PARTY if replay.scene_of(n) == scene and replay.characters[n]["waiting"]}

    def _check_call(self, card, scene):
        replay = self.replay
        if scene < 0 and not card.round:  # it was made between scenes
            scene = replay.main
        assert scene in replay.rounds, "its scene is over"
        assert (card.round or 0) == replay.exported(scene)[0], "it has the wrong round"
        waiting = self._waiting(replay, scene)
        assert card.lines.keys() & set(PARTY) == waiting, f"{waiting} have yet to roll"
        assert card.mentions <= {
            int(c.get("player") or 0) for c in replay.characters.values() if c.get("waiting")
        }
        assert "Roll" in card.buttons, "nobody can roll from it"

    def _check_board(self, card, scene):
        replay = self.replay
        assert scene in replay.rounds, "its scene is over"
        round, sources = replay.exported(scene)
        assert card.round == replay.rounds[scene] == round, "it has the wrong round"
        facing = set(re.findall(rf"{_SOURCE}(?: \d+)?", "".join(re.findall("-# Facing .*", card.text))))
        assert facing <= {s["name"] for s in sources if not s["gone"]}, "it faces what is not there"
        for name in PARTY:
            if replay.scene_of(name) != scene:
                assert name not in card.lines, f"{name} is in another scene"
                continue
            character, (state, rounds) = replay.characters[name], replay.state(name)
            assert name in card.lines, f"{name} is missing"
            shown = on_the_board(card, name, self.states)
            assert shown.waiting == bool(character["waiting"]), f"{name} waits for {character['waiting']}"
            if character["out_of_scene"]:
                assert shown.state == "Out of the scene", f"{name} is out"
            elif state and state not in _CALM:
                assert (shown.state, shown.rounds) == (state, rounds), f"{name} is {state}, for {rounds}"
            elif not (shown.waiting or replay.is_tested(name) or _only_exempt(character)):
                assert shown.state == "Not tested", f"{name} has not been tested"
            elif not shown.waiting:
                unmet = shown.state == "Not tested" and not character["encounters"]
                assert shown.state in _CALM or unmet, f"{name} is calm"
        if MOB in card.lines and not any(replay.is_tested(f"{MOB} {n + 1}") for n in range(MOB_SIZE)):
            shown = on_the_board(card, MOB, self.states)
            exempt = not re.search(
                f"Facing .*(?:{_SOURCE}|Goblin|unseen)", card.text
            )  # only Frighten is left
            assert shown.state == "Not tested" or shown.waiting or exempt, "the mob has not been tested"

    def _check_nothing_is_missing(self, card, seen):
        """Check that a record has each die and each cost of its own change."""
        for happening in self.replay.standing:
            name = happening.name
            if happening.entry != seen.made_by or name not in PARTY or "earlier result" in card.of(name):
                continue
            for track, points in happening.gains.items():
                assert (track, points) in [cost[:2] for cost in card.costs(name)], f"{name} had {points:+}"
            if (
                happening.die
                and not happening.secret
                and HIDDEN not in happening.event.get("source", {}).get("name", "")
            ):
                assert happening.die in [die for die, *_ in card.dice(name)], f"{name} rolled {happening.die}"

    def _check_record(self, card, seen):
        """Check that each state is one that the character's rolls on this card left them in."""
        for name in card.lines.keys() & set(PARTY):
            rolls = [h for die, *_ in card.dice(name) for h in self._rolls(name, die)]
            if not rolls or not re.match(rf"\W*{name}: ", card.headings[name]):
                continue
            shown, lasts = card.state(name, self.states)
            first, fitting = min(seen.made_by or self.replay.last, *(h.entry for h in rolls)), set()
            for happening in self.replay.of(name):
                if happening.entry >= first and card.round in happening.rounds:
                    fitting |= self._states_after(happening)
            assert shown != "Not tested" or not any(h.source for h in rolls), f"{name} has rolled"
            if shown not in _NO_STATE:
                state = None if shown in _CALM else shown
                assert {(state, lasts), (state, "any")} & fitting, f"{name} was one of {fitting}"

    def _states_after(self, happening):
        """Return what the export said after its change, or what it can have been part of the way through."""
        name, event, number = happening.name, happening.event, happening.entry
        after = self.after[number]
        states, theirs = {after.state(name)}, [h for h in after.of(name) if h.entry == number]
        if after.rounds.get(happening.scene) != happening.round or event != theirs[-1].event:
            states |= {
                (event.get("result") or event.get("state"), event.get("count")),
                (self.after[number - 1].state(name)[0], "any"),
            }
            if "throw" in event:
                states |= {(state, "any") for state in ("Broken", "Afraid", "Fatigued", None)}
        return {(None, None) if state in _CALM else (state, rounds) for state, rounds in states}

    def _check_unchanged(self, card, earlier, news):
        """Check that a record changes only for those whom a change bears on."""
        replay = self.replay
        assert card.round == earlier.round, "its round has changed"
        if any(event["kind"] == "revealed" for n in news for event in replay.entries[n]["events"]):
            return
        touched = set().union(*map(replay.touched, news))
        for name in set(PARTY) & earlier.lines.keys() & card.lines.keys() - touched:
            then, now = (
                (c.state(name, self.states), c.costs(name), [d for d, *_ in c.dice(name)])
                for c in (earlier, card)
            )
            assert then == now or card.title.startswith("Round"), f"nothing happened to {name}"

    def _check_ledger(self, card, seen):
        replay = self.replay
        for name in card.lines:
            heads = re.findall(rf"{name} · (\d+) (Insanity|Corruption)", card.headings[name])
            for track, total in [*((track, int(total)) for total, track in heads), *card.totals(name)]:
                since = range(seen.drawn_at, replay.last + 1)
                assert total in {replay.points_at(name, track, n) for n in since}, f"{name} never had {total}"

    def _check_summary(self, card, seen):
        replay = self.replay
        ends = [h for h in replay.standing if h.kind == "scene-ended"]
        if seen.end not in {h.entry for h in ends}:
            assert ends and ends[-1].entry == replay.last, "its scene has not ended"
            seen.end = replay.last
        end = next(h for h in ends if h.entry == seen.end)
        begun = end.scene >= 0 or self.made[end.entry][1]  # or else it only sent NPCs away
        rounds = number(r"(\d+) rounds?\b", card.text)
        assert rounds == (end.round if begun else None), "it has the wrong number of rounds"
        played = (h for h in replay.standing if h.scene == end.scene and h.kind != "undone")
        opened = (h.entry for h in played if h.entry in self.after)
        start = next((n for n in opened if self.after[n].export["campaign"]["round"]), end.entry)
        for name in PARTY:
            during = [h for h in replay.of(name) if replay.part_of(h.scene) == end.scene]
            during = [h for h in during if (start if h.scene < 0 else 0) <= h.entry <= end.entry]
            since = [h for h in replay.of(name) if h.entry > end.entry]
            for track in (IP, CORRUPTION):
                for sign in (1, -1):
                    shown = sum(p for t, p, _ in card.costs(name) if t == track and p * sign > 0)
                    true, later = (
                        sum(p for h in some if (p := h.gains.get(track, 0)) * sign > 0)
                        for some in (during, since)
                    )
                    # What was pressed on the summary is added to it.
                    assert abs(true) <= abs(shown) <= abs(true + later), f"{name} had {true:+} {track}"
            for happening in during:
                if happening.kind == "disorder-added":
                    assert happening.event["result"] in card.of(name), f"{name} gained a disorder"
            totals = [(t, total) for t, _, total in card.costs(name) if total is not None] + card.totals(name)
            for track, total in totals:
                assert any(h.left(track, total) for h in (*during, *since)), f"{name} never had {total}"
