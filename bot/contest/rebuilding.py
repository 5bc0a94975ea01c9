"""A contest request, turned back into a view by replaying it, so that the engine judges whether it can be true."""

from collections.abc import Iterator
from itertools import combinations

from bot.contest.asking import teams_of
from bot.contest.protocol import RULES, BidRequest, MoveRequest, PlayRequest, bid_move
from bot.engine import (
    DECK,
    Call,
    Card,
    Deal,
    Hand,
    IllegalMove,
    Malformed,
    Move,
    Phase,
    Suit,
    Trump,
    View,
    legal_moves,
    play,
    view_of,
)
from bot.engine.cards import quoted
from bot.engine.deal import Turn
from bot.engine.seats import SEATS, left_of, with_seat

_PHASES = {BidRequest: Phase.AUCTION, MoveRequest: Phase.TRUMP, PlayRequest: Phase.TRICKS}


def view_from(question: MoveRequest) -> View:
    """The view of the player who is asked. Raises `Malformed` with the cause if no deal could lead to it."""
    ids = question.player_ids
    if len(set(ids)) != 4:
        raise Malformed("playerIds: the four ids must differ")
    seat = _seat(question, question.player_id, "playerId")
    bids = [Turn(_seat(question, by, "bidHistory"), bid_move(points)) for by, points in question.bid_history]
    plays = list(_plays(question, seat)) if isinstance(question, PlayRequest) else []
    dealt = _known_cards(question, seat, plays)
    first = bids[0].seat if bids else seat
    deal = Deal(RULES, left_of(first, 3), dealt, dealt, Phase.AUCTION, first)
    for turn in bids:
        deal = _replayed(deal, turn, ids, "bidHistory")
    if isinstance(question, PlayRequest):
        deal = _played_up_to_now(question, deal, plays)
    if deal.phase is not _PHASES[type(question)]:
        raise Malformed(f"bidHistory: the auction is {'still open' if deal.phase is Phase.AUCTION else 'over'}")
    _check_turn(deal, seat, ids, "playerId")
    view = view_of(deal, seat)
    if isinstance(question, BidRequest):
        _check_bid_state(question, view)
    if isinstance(question, PlayRequest):
        _check_totals(question, view)
    return view


def _seat(question: MoveRequest, player: str, field: str) -> int:
    if player not in question.player_ids:
        raise Malformed(f"{field}: {quoted(player)} is not one of playerIds")
    return question.player_ids.index(player)


def _plays(question: PlayRequest, seat: int) -> Iterator[Turn]:
    """Every card played, and the reveal in its place."""
    tricks: list[tuple[int, Hand]] = [
        (_seat(question, leader, "handsHistory"), cards) for leader, cards, _ in question.hands_history
    ]
    tricks.append((left_of(seat, -len(question.played)), question.played))
    revealed = question.trump_revealed
    reveal = revealed and (revealed.hand, _seat(question, revealed.player_id, "trumpRevealed"))
    for number, (leader, cards) in enumerate(tricks, start=1):
        for place, card in enumerate([*cards, None][:4]):
            if reveal == (number, left_of(leader, place)):
                yield Turn(left_of(leader, place), Call.REVEAL)
            if card:
                yield Turn(left_of(leader, place), card)


def _known_cards(question: MoveRequest, seat: int, plays: list[Turn]) -> tuple[Hand, ...]:
    """Each seat's cards as far as the asker knows them. They are enough to replay the deal so far."""
    hands = [tuple(move for by, move in plays if by == each and isinstance(move, Card)) for each in SEATS]
    due = (8 if isinstance(question, PlayRequest) else 4) - len(hands[seat])
    if len(question.cards) != due:
        raise Malformed(f"cards: the player should hold {due} cards now, not {len(question.cards)}")
    hands[seat] += question.cards
    cards = [card for hand in hands for card in hand]
    if len(set(cards)) != len(cards):
        raise Malformed(f"cards: {max(cards, key=cards.count)} appears twice among the cards held and played")
    return tuple(hands)


def _played_up_to_now(question: PlayRequest, deal: Deal, plays: list[Turn]) -> Deal:
    if deal.phase is Phase.AUCTION:
        return deal
    deal = play(deal, Trump(question.trump_suit or Suit.SPADES))  # any suit will do while the asker does not know it
    unseen = _UnseenCards(deal, question.player_ids.index(question.player_id))
    for turn in plays:
        after = _replayed(deal, turn, question.player_ids, "trumpRevealed" if turn.move is Call.REVEAL else "the play")
        unseen.note(deal, turn)
        deal = after
    if not unseen.can_be_dealt(deal):
        raise Malformed("the play: the unseen cards cannot be shared among the players who could still hold them")
    return deal


def _replayed(deal: Deal, turn: Turn, ids: tuple[str, ...], field: str) -> Deal:
    _check_turn(deal, turn.seat, ids, field)
    move: Move = turn.move
    try:
        return play(deal, move)
    except IllegalMove as illegal:
        raise Malformed(f"{field}: {quoted(str(move))} by {quoted(ids[turn.seat])} is illegal. {illegal}") from None


def _check_turn(deal: Deal, seat: int, ids: tuple[str, ...], field: str) -> None:
    assert deal.to_move is not None
    if deal.to_move != seat:
        raise Malformed(f"{field}: it is the turn of {quoted(ids[deal.to_move])}, not of {quoted(ids[seat])}")


def _check_bid_state(question: BidRequest, view: View) -> None:
    state = question.bid_state
    duel = [_seat(question, player, "bidState") for player in (state.defender_id, state.challenger_id)]
    # Once all the others have passed there is no duel, and the protocol does not say what stands for one.
    if len(view.passed) < 3 and (view.seat not in duel or max(state.defender_bid, state.challenger_bid) != view.bid):
        raise Malformed("bidState: it does not agree with bidHistory")


def _check_totals(question: PlayRequest, view: View) -> None:
    ids = question.player_ids
    for number, ((_, _, winner), trick) in enumerate(zip(question.hands_history, view.tricks, strict=True), start=1):
        if _seat(question, winner, "handsHistory") != trick.winner:
            raise Malformed(f"handsHistory: {quoted(winner)} did not win trick {number}")
    if question.trump_revealed and not view.reveal:
        raise Malformed("trumpRevealed: that player's turn in that trick has not come")
    if view.knows_trump and not question.trump_suit:
        raise Malformed("trumpSuit: the declarer, and everyone after the reveal, must be told the suit")
    if question.trump_suit and not view.knows_trump:
        raise Malformed("trumpSuit: only the declarer may be told the suit before the reveal")
    sent = {frozenset(team.players): (team.bid, team.won) for team in question.teams}
    for team in teams_of(view, ids):
        if sent.get(frozenset(team.players)) != (team.bid, team.won):
            first, second = map(quoted, team.players)
            raise Malformed(f"teams: {first} and {second} are a side, with a bid of {team.bid} and {team.won} won")


class _UnseenCards:
    """Who could still hold each card that the asker has not seen."""

    def __init__(self, deal: Deal, asker: int) -> None:
        self._others = [seat for seat in SEATS if seat != asker]
        seen = {card for hand in deal.dealt for card in hand}
        self._holders = {card: set(self._others) for card in DECK if card not in seen}

    def note(self, deal: Deal, turn: Turn) -> None:
        """Rule out each card that would have made this move illegal."""
        seat, move = turn
        if not isinstance(move, Card) or not deal.trick.cards or move.suit is deal.trick.cards[0].suit:
            return
        for card, holders in self._holders.items():
            if seat in holders:
                hands = with_seat(deal.hands, seat, (*deal.hands[seat], card))
                if move not in legal_moves(deal._replace(hands=hands)):
                    holders.remove(seat)

    def can_be_dealt(self, deal: Deal) -> bool:
        """Hall's condition: no group of players is the only home of more cards than it has room for."""
        groups = (set(group) for size in range(4) for group in combinations(self._others, size))
        return all(
            sum(holders <= group for holders in self._holders.values())
            <= sum(8 - len(deal.dealt[seat]) for seat in group)
            for group in groups
        )
