"""What one seat's view says for certain about where the cards are."""

from typing import NamedTuple

from bot.ai.kernel import bits, codes
from bot.ai.kernel.encoding import SUITS, code_of, word_of
from bot.engine import Call, Card, Rules, View

_PAIR = 0x30  # the king and queen of a suit


class Evidence(NamedTuple):
    """All that a sampled deal must agree with. Each list has an entry a seat."""

    rules: Rules
    dealer: int
    seat: int
    legal: int
    turns: list[int]  # with `codes.SECRET` for an unseen choice of trump
    judged_from: int  # turns before a single hand say nothing that matters
    held: list[int]  # cards known to have been dealt to the seat
    barred: list[int]  # cards that it cannot hold now, except face down
    first_four: list[int]  # cards known to be among its first four
    seventh: list[int]  # its seventh card, as a set of one or none
    hider: int  # the declarer, if an unseen card may lie face down; otherwise `codes.NOBODY`


def evidence_of(view: View) -> Evidence:
    assert view.seat is not None
    held, first_four, seventh = [0] * 4, [0] * 4, [0] * 4
    held[view.seat], first_four[view.seat] = word_of(view.dealt), word_of(view.dealt[:4])
    seventh[view.seat] = word_of(view.dealt[6:7])
    for trick in (*view.tricks, view.trick):
        for seat, card in zip(trick.seats, trick.cards, strict=True):
            held[seat] |= 1 << card.index
    if view.pair is not None and view.trump:
        held[view.pair] |= _PAIR << 8 * SUITS[view.trump]
    if view.trump_card and view.declarer is not None:
        for cards in (held, seventh if view.seventh_card else first_four):
            cards[view.declarer] |= 1 << view.trump_card.index

    secret = _secret_of(view)
    turns = [secret if turn.move is None else code_of(turn.move) for turn in view.turns]
    hidden = codes.SEVENTH_CARD in turns or (codes.SECRET in turns and view.rules.trump_choice == "card")
    return Evidence(
        rules=view.rules,
        dealer=view.dealer,
        seat=view.seat,
        legal=word_of(view.legal),
        turns=turns,
        judged_from=turns.index(codes.SINGLE) if view.single_hand else 0,
        held=held,
        barred=_barred(view),
        first_four=first_four,
        seventh=seventh,
        hider=view.declarer if hidden and not view.knows_trump and view.declarer is not None else codes.NOBODY,
    )


def _secret_of(view: View) -> int:
    if not view.knows_trump:
        return codes.SECRET
    if view.trump is None:
        return codes.NO_TRUMP
    return view.trump_card.index if view.trump_card else codes.NAME_SUIT + SUITS[view.trump]


def _barred(view: View) -> list[int]:
    """What each seat has shown itself not to hold: by not following, by its lead, or by its card after asking."""
    barred = [0] * 4
    trumps = bits.suit(SUITS[view.trump]) if view.trump else 0
    for number, trick in enumerate((*view.tricks, view.trick)):
        if not trick.cards:
            break
        led = bits.suit(trick.cards[0].index >> 3)
        for seat, card in zip(trick.seats, trick.cards, strict=True):
            if not led >> card.index & 1:
                barred[seat] |= led
        ban = view.rules.lead_ban
        banned = ban == "everyone" or (ban == "declarer" and trick.seats[0] == view.declarer)
        before_reveal = view.reveal is None or (number, 0) < (view.reveal.trick, view.reveal.position)
        if banned and before_reveal and led == trumps:
            barred[trick.seats[0]] |= bits.cards_in(~trumps)
    if view.reveal and view.rules.asker_plays != "anything":
        moves = [turn.move for turn in view.turns]
        played = next((move for move in moves[moves.index(Call.REVEAL) :] if isinstance(move, Card)), None)
        if played and played.suit is not view.trump:
            barred[view.reveal.seat] |= trumps
    return barred
