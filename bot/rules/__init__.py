"""The game: frozen values and dice in, new values and events out.

Each edition is a package. The other packages are the layers that editions are built on.
"""

from bot.rules.chart.rules import ChartRules
from bot.rules.first_edition.rules import FirstEdition
from bot.rules.fourth_edition import FourthEdition
from bot.rules.interface import registry
from bot.rules.second_edition import SecondEdition

registry.register(ChartRules)
registry.register(FirstEdition)
registry.register(SecondEdition)
registry.register(FourthEdition)
