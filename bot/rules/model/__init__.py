"""The values that a campaign is made of, and the events that record its changes."""

from bot.rules.model.bestiary import Bestiary, Creature, Dread, Listing
from bot.rules.model.campaign import (
    Campaign,
    Joining,
    Language,
    Ledgers,
    Rolls,
    Rules,
    Secret,
    Settings,
    Shown,
    TerrorIP,
)
from bot.rules.model.character import Character, Encounter, LastTest, Npc, PendingTest
from bot.rules.model.check import AppliedModifiers, Causes, Check, FearOrTerror, Opponent, Reminder
from bot.rules.model.event import Entry, Event, Ref, ref
from bot.rules.model.families import Kin
from bot.rules.model.insanity_state import Disorders, InsanityPoints
from bot.rules.model.modifier import AppliedModifier, Modifier
from bot.rules.model.nature import Exposure, Size, Species
from bot.rules.model.profile import Profile
from bot.rules.model.roll_breakdown import RollBreakdown
from bot.rules.model.scene import Scene, Source
from bot.rules.model.sheet_values import Sheet
from bot.rules.model.snapshot import Snapshot, Snapshots
from bot.rules.model.traits import Trait
