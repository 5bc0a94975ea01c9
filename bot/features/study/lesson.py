"""The guided deal: fixed cards and moves on the real engine, chosen so that every rule comes up once."""

from bot.engine import STANDARD, Deal, Move, Record, parse_card, parse_move

LEARNER = 0

_HANDS = (
    "JH 9H 7H AS KH QH 8C 7C",
    "JC JD 9S AC 8H AH 9D KS",
    "7S QC 7D TH 8D TC KD KC",
    "TS 9C AD 8S QS JS QD TD",
)
# The learner bids 19, the pair makes it 15, and the last trick's point is the fifteenth.
_MOVES = (
    "16, 18, pass, pass, 19, pass, trump 7H, AS, 9S, 7S, TS, JC, QC, 9C, 7C, JD, 7D, AD, reveal, 7H, "
    "pair, JH, 8H, TH, 8S, 9H, AH, 8D, QS, 8C, AC, TC, JS, 9D, KD, QD, QH, KH, KS, KC, TD"
)
_RECORD = Record(
    STANDARD,
    dealer=3,
    hands=tuple(tuple(parse_card(card) for card in hand.split()) for hand in _HANDS),
    moves=tuple(parse_move(move) for move in _MOVES.split(",")),
)

QUIZ = tuple(parse_card(card) for card in ("KS", "AS", "9S", "TS"))
QUIZ_ANSWER = max(QUIZ, key=lambda card: card.strength)

_STOPS = tuple(number for number, turn in enumerate(_RECORD.replay().turns) if turn.seat == LEARNER)
LAST_STEP = len(_STOPS) + 1  # step 0 is the quiz, and the last is the result


def position(step: int) -> Deal:
    return _RECORD.replay(None if step == LAST_STEP else _STOPS[max(step - 1, 0)])


def wanted(step: int) -> Move:
    """The tap that leads on from a step before the last."""
    return _RECORD.moves[_STOPS[step - 1]] if step else QUIZ_ANSWER
