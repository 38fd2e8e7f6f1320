"""What the `source` of `/fear` means: something in the scene, something in the bestiary, or new words."""

from bot.errors import Words
from bot.rules import names
from bot.rules.bestiary import Creature, spellings
from bot.rules.campaign import Source
from bot.service import secrecy
from bot.service.seat import Seat


class Unknown(Exception):
    """The text has no rating, and these rules need one."""

    def __init__(self, name: str, guesses: list[str]) -> None:
        self.name, self.guesses = name, guesses


def identify(
    seat: Seat, text: str, rating: int | None, hidden: bool | None
) -> tuple[Source | Creature, list[Words]]:
    """The source or creature, with anything that the GM should know about the choice."""
    text = names.tidy(text)
    labels = secrecy.labelled(seat.known)
    if hidden is not None and seat.named_gm:
        labels = {label: s for label, s in labels.items() if (s.id in seat.state.secrets) == hidden}
    bestiary = secrecy.bestiary_of(seat.known)

    def in_scene(creature: str) -> Source | None:
        return next((s for s in labels.values() if names.key(s.creature) == names.key(creature)), None)

    found: Source | Creature | None = next(
        (s for label, s in labels.items() if names.key(label) == names.key(text)), None
    )
    found = found or bestiary.exactly(text) or next(filter(None, map(in_scene, spellings(text))), None)
    candidates: list[str] = []
    if found is None and rating is None:
        named = seat.bestiary.named()
        candidates = [named[name].name for name in names.matches(text, named)]
        candidates = list(
            dict.fromkeys([*(labels[label].creature for label in names.matches(text, labels)), *candidates])
        )
        if len(candidates) == 1:
            found = in_scene(candidates[0]) or bestiary.exactly(candidates[0])
        candidates = candidates or list(
            dict.fromkeys(named[name].name for name in names.near(text, named, 4))
        )
    if isinstance(found, Creature):
        found = in_scene(found.name) or found
    if isinstance(found, Source):
        return seat.state.sources[found.id], []
    if rating is not None:
        like = found or Creature(names.clean_name(text))
        return Creature(like.name, rating, like.causes), []
    if seat.rules.has("rating") and (found is None or found.rating is None):
        raise Unknown(found.name if found else names.clean_name(text), candidates[:4])
    if found:
        return found, []
    guess = Words(" Did you mean {}?", Words.join(" or ", candidates[:3])) if candidates else ""
    return Creature(names.clean_name(text)), [Words("This is not in the bestiary.{}", guess)]
