"""A sound club player: good habits and a count of the cards, but no search."""

from bot.ai.habits import contract, tricks
from bot.engine import Move, Phase, View

_HABITS = {
    Phase.AUCTION: contract.bid,
    Phase.TRUMP: contract.name_trump,
    Phase.DOUBLING: contract.raise_stake,
    Phase.SECOND_BID: contract.bid_again,
    Phase.SINGLE_HAND: contract.call_single,
    Phase.TRICKS: tricks.play,
}


def choose(view: View) -> Move:
    return view.legal[0] if len(view.legal) == 1 else _HABITS[view.phase](view)
