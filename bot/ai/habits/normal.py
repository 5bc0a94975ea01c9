"""A sound club player: good habits and a count of the cards, but no search."""

from bot.ai.habits import contract, tricks
from bot.ai.habits.style import SOUND, Style
from bot.engine import Move, Phase, View


def choose(view: View, style: Style = SOUND) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    match view.phase:
        case Phase.AUCTION:
            return contract.bid(view, style)
        case Phase.TRUMP:
            return contract.name_trump(view, style)
        case Phase.DOUBLING:
            return contract.raise_stake(view, style)
        case Phase.SECOND_BID:
            return contract.bid_again(view)
        case Phase.SINGLE_HAND:
            return contract.call_single(view)
        case _:
            return tricks.play(view)
