"""The party board, one character's sheet, and the roster."""

from bot.rules.engine import npcs
from bot.rules.interface import Condition, EverydayRules, RollRules, RuleSet, SheetFields, Track
from bot.rules.interface.registry import rules_of
from bot.rules.model import Campaign, Character, Check, PendingTest, traits
from bot.rules.model.modifier import described
from bot.rules.text.score_names import full_name
from bot.service.core import Board, Report
from bot.ui.card import Card, colour
from bot.ui.cards import board as fight
from bot.ui.cards import claiming, records
from bot.ui.cards.parts import condition_lines, event_lines, fight_buttons, mobs, stances
from bot.ui.text import bare, bold, dotted, label, plain, said, say, shown, small
from bot.words import Plural, Term, figure, joined


def status(board: Board) -> Card:
    state = board.state
    if board.character:
        card = _mob_sheet(board) if board.members else _sheet(board, board.character)
        return records.looked_up(card, state, board.members or [board.character])
    if state.here.id:
        return fight.board(Report(board.campaign, 0, (), state))
    return records.looked_up(_between_scenes(board), state, state.cast)


def _between_scenes(board: Board) -> Card:
    state, rules = board.state, rules_of(board.state)
    card = Card(dotted(_name(board), say("No scene")), footer=bare(rules.title))
    if not state.playing:
        card.lines.append(say("No characters yet. Type `/fear dragon` to begin, or `/character add`."))
    for character in state.playing:
        absent = say("out of the scene") if character.out else say("away") if character.away else ""
        lasting = [
            said(condition.line or condition.title).rstrip(".") for condition in rules.states(character)
        ]
        total = "" if character.ledger_closed else event_lines.total(Track.of(rules), character)
        card.lines.append(dotted(bold(character.name), absent, *lasting, total))
        card.lines += event_lines.modifiers(character)
    card.add(say("NPCs"), [_npc_line(rules, members) for members in npcs.mobs(state.npcs).values()])
    fight_buttons.add_roll_buttons(card, board.campaign, state)
    fight_buttons.add_panel(card, board.campaign)
    fight_buttons.add_insanity_offers(card, board.campaign, state, state.party)
    return card


def roster(found: tuple[Board, bytes]) -> Card:
    board, csv = found
    rules = rules_of(board.state)
    lines = [
        f"{bold(c.name)} · {_scores(c)}\n{_about(rules, c)}"
        for c in sorted(board.state.roster, key=lambda c: c.retired)
    ]
    footer = label("Edit the file and send it back with /character import.")
    card = Card(
        dotted(_name(board), said(Plural("{count} character", "{count} characters", len(lines)))),
        lines,
        footer=footer,
        file=("party.csv", csv),
        mentions=claiming.players(board.state.characters.values()),
        version=board.version,
        private=board.state.settings.ledgers == "private",  # it has the ledgers that its reader may open
    )
    claiming.add_offer(card, board.campaign, board.state)
    return records.looked_up(card, board.state, board.state.roster)


def _name(board: Board) -> str:
    return say("The party") if board.is_default else shown(board.name)


def _scores(character: Character) -> str:
    return dotted(
        *(
            f"{said(full_name(stat))} {character.profile[stat]}"
            for stat in ("CL", "WP")
            if stat in character.profile
        )
    )


def _npc_line(rules: RuleSet, members: list[Character]) -> str:
    lasting = dict.fromkeys(said(state.title) for member in members for state in rules.states(member))
    line = dotted(bold(mobs.name(members)), _scores(members[0]), _about(rules, members[0]), *lasting)
    return "\n".join([line, *mobs.modifiers(members)])


def _mob_sheet(board: Board) -> Card:
    """Return a mob's sheet, with the state of its members and what they must do."""
    rules, members = rules_of(board.state), board.members
    held = mobs.states(rules, members)
    card = Card(
        said(mobs.name(members)),
        [mobs.line(members, held), *mobs.modifiers(members)],
        footer=bare(rules.title),
    )
    card.colour = colour(worst) if (worst := max(state.severity for state in held)) >= 0 else card.colour
    alike: dict[Condition, dict[int | None, list[str]]] = {}
    for member, state in sorted(zip(members, held, strict=True), key=lambda pair: -pair[1].severity):
        by_rounds = alike.setdefault(state.but(rounds_left=None, sources=()), {})
        by_rounds.setdefault(state.rounds_left, []).append(member.name.rpartition(" ")[2])
    for state, by_rounds in alike.items():
        lines = condition_lines.rule_lines(state)
        for rounds, numbers in sorted(by_rounds.items(), key=lambda item: item[0] or 0):
            which = Plural(
                "Number {numbers}", "Numbers {numbers}", len(numbers), numbers=joined(", ", numbers)
            )
            left = said(Plural("{count} round left", "{count} rounds left", rounds)) if rounds else ""
            lines.append(small(dotted(said(which), left)))
        card.add(condition_lines.heading(state), lines)
    unmoved = members[0].between_scenes().but(own=(), modifiers=())
    card.add(say("Character sheet"), [_about(rules, unmoved), _profile(board.state, unmoved)])
    card.add(say("Skills"), _skills(rules, unmoved))
    return card


def _about(rules: RuleSet, character: Character) -> str:
    if character.npc:
        stay = say("follows the party") if character.npc.follower else say("leaves when the scene ends")
        return dotted(stay, *(said(traits.term(trait)) for trait in character.traits))
    return dotted(
        claiming.vacancy(character),
        _points(Track.of(rules), character),
        said(Plural("{count} Fate Point", "{count} Fate Points", character.fate)),
        *map(said, SheetFields.of(rules).about(character)),
        *event_lines.kept(rules, character),
        *(said(traits.term(trait)) for trait in character.traits),
        say("away") if character.away else "",
        say("out of the scene") if character.out else "",
    )


def _points(track: Track, character: Character) -> str:
    if character.ledger_closed:
        return say("{track}: private", track=track.points_title)
    return said(track.amount(track.points(character)))


def _sheet(board: Board, character: Character) -> Card:
    state, rules = board.state, rules_of(board.state)
    card = Card(plain(character.name), footer=bare(rules.title))
    card.mentions = claiming.players([character])
    states = [stances.OUT] if character.out else rules.states(character)
    for condition in states:
        rounds = condition.rounds_left
        left = said(Plural("{count} round left", "{count} rounds left", rounds)) if rounds else ""
        card.add(
            dotted(condition_lines.heading(condition), left, condition_lines.whose_doing(state, condition)),
            [
                *condition_lines.rule_lines(condition),
                *([small(said(condition.small_print))] if condition.small_print else []),
            ]
            or [say("No penalties.")],
        )
    if states and not character.out:
        card.colour = colour(states[0].severity)
    present: dict[int | None, str] = {source.id: said(Term(source.name)) for source in state.here.present}
    faced = [
        dotted(
            present[met.source],
            say("needs no test") if met.exempt else "",
            *map(said, SheetFields.of(rules).about_source(met)),
        )
        for met in character.encounters
        if met.source in present
    ]
    card.add(say("Passing modifiers"), [said(described(held)) for held in character.modifiers])
    card.add(say("Has faced"), faced)
    untested = [
        name for id, name in present.items() if not (character.encounter(id) or character.waits_for(id))
    ]
    card.add(say("Not tested"), [] if character.out or character.retired else untested)
    card.add(
        say("Waiting to roll for"),
        [said(RollRules.of(rules).test_name(trial)) for trial in character.waiting],
    )
    card.add(
        said(Track.of(rules).afflictions_title),
        [
            event_lines.with_note(Term(name), character, name)
            for name in Track.of(rules).afflictions(character)
        ],
    )
    card.add(say("Character sheet"), [_about(rules, character), _profile(state, character)])
    card.add(say("Skills"), _skills(rules, character))
    if character.waiting:
        fight_buttons.add_roll_buttons(card, board.campaign, state)
    fight_buttons.add_insanity_offers(card, board.campaign, state, [character])
    fight_buttons.add_fate(card, board.campaign, character)
    return card


def _skills(rules: RuleSet, character: Character) -> list[str]:
    """Return each skill's total, with what it comes to today where that differs."""
    totals = []
    for skill, usual in character.skills.items():
        today = (
            EverydayRules.of(rules).working(character, PendingTest().holding(Check("plain", skill))).target
        )
        totals.append(joined(" ", [full_name(skill), usual, *["→", figure(today)] * (today != usual)]))
    return [said(joined(", ", totals[start : start + 12])) for start in range(0, len(totals), 12)]


def _profile(state: Campaign, character: Character) -> str:
    base, now = character.profile, RollRules.of(rules_of(state)).current(character)
    rows = [("", label("usual"), label("now"))] if now != base else []
    rows += [
        (bare(full_name(stat)), str(base[stat]), str(figure(now[stat])) * (now != base)) for stat in base
    ]
    names, usual, today = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = (f"{name:<{names}} {was:>{usual}} {left:>{today}}".rstrip() for name, was, left in rows)
    return "```\n" + "\n".join(lines) + "\n```"
