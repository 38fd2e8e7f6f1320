"""What the Insanity track keeps on a character. It stays with them under any rules."""

from bot.rules.base import EditionState, Public, limits


class InsanityPoints(EditionState, frozen=True, tag="common.insanity"):
    lasting = bookkeeping = in_ledger = True

    points: Public[limits.Signed] = 0
    lifetime: Public[limits.Signed] = 0  # all that they have ever gained
    due: Public[bool] = False  # an insanity test is due


class Disorders(EditionState, frozen=True, tag="common.disorders"):
    lasting = bookkeeping = in_ledger = True

    names: Public[tuple[str, ...]] = ()
    owed: Public[limits.Tally] = 0  # how many the GM has yet to pick
