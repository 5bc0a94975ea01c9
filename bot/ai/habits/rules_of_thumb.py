"""Normal's rules of thumb: what speaks for or against a move, and how strongly each applies."""

from bot.ai.habits.count import CardCount
from bot.engine import Call, Card, Move
from bot.engine.cards import of_suit, points_in
from bot.engine.seats import partner_of

Reasons = dict[str, float]


def occasion(count: CardCount, move: Move) -> str:
    """The kind of move, such as "defender leads trump". Each kind has its own weight for every reason."""
    view = count.view
    role = "declarer" if count.seat == view.declarer else "partner" if count.is_ours(view.declarer) else "defender"
    if not isinstance(move, Card):
        return f"{role} asks"
    action = "leads" if not view.trick.cards else "follows" if _follows(count, move) else "is void and plays"
    suit = "blind" if not view.knows_trump else "trump" if move.suit is view.trump else "side suit"
    return f"{role} {action} {suit}"


def reasons_for(count: CardCount, move: Move) -> Reasons:
    if move is Call.REVEAL:
        return _to_ask(count)
    assert isinstance(move, Card)
    special = _to_lead if not count.view.trick.cards else _to_follow if _follows(count, move) else _when_void
    return _for_this_trick(count, move) | _to_keep(count, move) | special(count, move)


def _for_this_trick(count: CardCount, card: Card) -> Reasons:
    chance, on_table = count.chance_with(card), points_in(count.view.trick.cards)
    return {
        "always": 1,
        "takes the trick": chance,
        "takes the points on the table": chance * on_table,
        "brings its own points home": chance * card.points,
        "has points": card.points,
        "wins the deal": chance * (on_table + card.points >= count.needed(ours=True)),
        "loses the deal": (1 - chance) * (on_table + card.points >= count.needed(ours=False)),
        "is high": card.strength / 4,
    }


def _to_keep(count: CardCount, card: Card) -> Reasons:
    suit, above = of_suit(count.view.hand, card.suit), len(count.above(card))
    others = [other for other in suit if other is not card]
    return {
        "is a master": not above,
        "is a master with points": card.points * (not above),
        "is second best": above == 1,
        "has guarded points": card.points * (0 < above < len(suit)),
        "has points that may be trumped": card.points * count.may_be_trumped(card.suit),
        "is the last of its suit": not others,
        "is from a long suit": len(others) / 2,
        "has an equal": any(count.above(other) == count.above(card) for other in others),
        "leaves a master": any(not count.above(other) for other in others),
        "bares the second best": len(others) == 1 and len(count.above(others[0])) == 1,
        "leaves points in its suit": points_in(others) / 2,
    }


def _to_lead(count: CardCount, card: Card) -> Reasons:
    view, unseen = count.view, count.unseen[card.suit]
    partner, trumps = partner_of(count.seat), count.unseen[view.trump] if view.trump else ()
    partner_is_void = 1 - count.holds_any(partner, unseen)
    leaders = {trick.seats[0] for trick in view.tricks if trick.cards[0].suit is card.suit}
    return {
        "draws the opponents' trumps": count.opponents_hold_trump() * bool(view.reveal),
        "is from the longest holding": 2 * len(of_suit(view.hand, card.suit)) > len(unseen),
        "has points still out": points_in(unseen) / 2,
        "draws points under it": points_in(unseen) / 2 * count.chance_with(card),
        "has cards still out": len(unseen) / 2,
        "may be trumped": count.may_be_trumped(card.suit),
        "lets the partner trump": partner_is_void * (count.holds_any(partner, trumps) if view.knows_trump else 1),
        "brings the reveal nearer": not view.reveal and len(unseen) <= 3,
        "returns the partner's lead": partner in leaders,
        "returns an opponent's lead": any(not count.is_ours(leader) for leader in leaders),
    }


def _to_follow(count: CardCount, card: Card) -> Reasons:
    to_come = points_in(count.unseen[card.suit]) / 2 * bool(count.still_to_play)
    return {
        "takes the points to come": count.chance_with(card) * to_come,
        "beats an opponent": count.takes_lead(card) and not count.is_ours(count.view.trick.winner),
        "overtakes the partner": count.takes_lead(card) and count.is_ours(count.view.trick.winner),
        "has points, with the partner to play": card.points * (partner_of(count.seat) in count.still_to_play),
    }


def _when_void(count: CardCount, card: Card) -> Reasons:
    view = count.view
    trumps, suit = of_suit(view.hand, view.trump), of_suit(view.hand, card.suit)
    return {
        "takes the cards to come": count.chance_with(card) * len(count.still_to_play),
        "takes the points to come": count.chance_with(card) * _points_to_come(count),
        "beats an opponent": count.takes_lead(card) and not count.is_ours(view.trick.winner),
        "shortens a suit to trump": bool(trumps) / len(suit),
        "has cards still out": len(count.unseen[card.suit]) / 2,
        "has points still out": points_in(count.unseen[card.suit]) / 2,
    }


def _to_ask(count: CardCount) -> Reasons:
    view, at_risk = count.view, 1 - count.chance_with(None)
    trumps = {*of_suit(view.hand, view.trump), view.trump_card} - {None}
    can_trump = bool(trumps) or not view.knows_trump
    return {
        "always": 1,
        "cannot trump": not can_trump,
        "the trick is at risk": can_trump * at_risk,
        "points are at risk": can_trump * at_risk * points_in(view.trick.cards),
        "points are on the table": points_in(view.trick.cards),
        "points are to come": can_trump * at_risk * _points_to_come(count),
        "the partner is winning": count.is_ours(view.trick.winner),
        "the partner is to play": partner_of(count.seat) in count.still_to_play,
        "holds many trumps": len(trumps) / 2,
        "must then trump": view.rules.asker_plays != "anything",
        "it is late": len(view.tricks) / 4,
    }


def _points_to_come(count: CardCount) -> float:
    return points_in(count.unseen[count.view.trick.cards[0].suit]) / 4 * len(count.still_to_play)


def _follows(count: CardCount, card: Card) -> bool:
    return count.view.trick.cards[0].suit is card.suit
