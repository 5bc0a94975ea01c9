"""A hint in words. Each claims no more than its reason was checked for."""

from bot.ai.hint import Advice, Reason
from bot.i18n import N_, _
from bot.ui.words.cards import move_name

REASONS = {
    Reason.ONLY_MOVE: N_("It is your only legal move."),
    Reason.EQUAL_CARDS: N_("The cards that you can play are all alike."),
    Reason.LOWER_BID: N_("A lower bid leaves your side fewer points to make."),
    Reason.LONG_SUIT: N_("You hold three or more cards of one suit, which could be trump."),
    Reason.JACK_WITH_SUPPORT: N_("You hold a jack and another card of its suit."),
    Reason.PARTNER_HOLDS_BID: N_("Your partner already holds the bid."),
    Reason.NO_LONG_SUIT: N_("You hold no more than two cards of any suit."),
    Reason.BIDS_ARE_HIGH: N_("You would have to bid 20 or more."),
    Reason.NO_JACK: N_("You hold no jack."),
    Reason.STRONG_TRUMPS: N_("You hold the jack of trump and another trump."),
    Reason.JACKS: N_("You hold two or more jacks."),
    Reason.HIGH_CONTRACT: N_("The opponents have bid 20 or more."),
    Reason.LOW_CONTRACT: N_("The opponents have bid no more than 17."),
    Reason.OWN_CONTRACT_HIGH: N_("Your side has bid 20 or more."),
    Reason.BEATABLE: N_("Some of your cards can be beaten, and one lost trick loses a single hand."),
    Reason.LONGEST_SUIT: N_("It makes your longest suit trump."),
    Reason.PAIR: N_("The pair can only move the target in your favour."),
    Reason.ASK_TO_TRUMP: N_("The opponents are winning this trick, and you could take it only with a trump."),
    Reason.DRAW_TRUMPS: N_("Nobody can beat this trump, and it draws out the others."),
    Reason.CHEAPEST_WINNER: N_("It is the lowest of your cards that no opponent can beat in this trick."),
    Reason.SURE_WINNER: N_("It makes sure of this trick for your side."),
    Reason.TRUMP_IN: N_("It trumps a trick that the opponents are winning."),
    Reason.TOP_OF_SUIT: N_("It is the best card in the trick so far, and nobody else holds a higher one of its suit."),
    Reason.FEED_PARTNER: N_("It adds points to a trick that your side is sure to win."),
    Reason.PARTNER_IS_WINNING: N_("It leaves the trick to your partner, who is winning it so far."),
    Reason.CANNOT_WIN: N_("You cannot beat the opponents' card, and this gives them the fewest points."),
    Reason.LESS_OFTEN_TRUMPED: N_("{other} is trumped in {theirs} of 10 likely deals, and {move} in {ours}."),
    Reason.WINS_MORE_TRICKS: N_(
        "Your side wins this trick in {ours} of 10 likely deals, and in {theirs} with {other}."
    ),
    Reason.TAKES_MORE_POINTS: N_("Your side's card points average {ours}, and {theirs} with {other}."),
    Reason.WINS_MORE_DEALS: N_("Your side wins {ours} of 10 likely deals, and {theirs} with {other}."),
    Reason.BEST_CHANCE: N_("The expert judges it best, from what you have seen."),
}


def hint_note(advice: Advice, spoken: bool) -> str:
    move, other = (move_name(each, spoken) for each in (advice.move, advice.other or advice.move))
    ours, theirs = advice.figures or (0, 0)
    return f"💡 **{move}** · " + _(REASONS[advice.reason]).format(move=move, other=other, ours=ours, theirs=theirs)
