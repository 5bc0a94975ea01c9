"""A deal told trick by trick, for the terminal."""

from collections.abc import Iterable, Iterator
from typing import Any

from rich.console import Console
from rich.text import Text

from bot.engine import Call, Card, Deal, Phase, Record, VoidReason, play, result_of
from bot.engine.deal import Turn
from bot.engine.seats import side_of

_HEADINGS = {
    Phase.AUCTION: "Auction",
    Phase.TRUMP: "Trump",
    Phase.DOUBLING: "Doubling",
    Phase.SECOND_BID: "2nd bid",
    Phase.SINGLE_HAND: "Single",
}
_VOID = {
    VoidReason.ALL_PASSED: "all four passed",
    VoidReason.NO_POINTS: "one of the first two bidders had no points",
    VoidReason.NO_TRUMPS: "the defenders held no trump",
    VoidReason.FOUR_JACKS: "a player held all four jacks",
    VoidReason.BLANK_HAND: "a player had no points in eight cards",
    VoidReason.UNREVEALED: "trump was never revealed",
}
_SHUFFLE = {
    "verified": "Verified: the seed matches its commitment and deals these hands.",
    "wrong_seed": "FAILED: the seed is not the one that was committed to.",
    "wrong_cards": "FAILED: the seed and the salt do not deal these hands.",
}
_RED_CARD = r"\b[J9ATKQ87][HD]\b"


def print_transcript(line: int, record: Record, judged: dict[str, Any], console: Console) -> None:
    """`judged` is the verdict that `--json` prints."""
    switches = ", ".join(f"{name} {str(value).lower()}" for name, value in record.rules.house_rules().items())
    rules = f"{record.rules.preset()} rules" if record.rules.preset() else f"house rules ({switches})"
    console.print(Text(f"Line {line}: {rules}, dealt by seat {record.dealer}", style="bold"), soft_wrap=True)
    for heading, words in _rows(record, judged):
        row = Text.assemble((f"  {heading:9}", "dim"), words)
        row.highlight_regex(_RED_CARD, "red")
        console.print(row, soft_wrap=True)


def _rows(record: Record, judged: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for seat, hand in enumerate(record.hands):
        yield f"Seat {seat}", f"{_spaced(hand[:4])}  +  {_spaced(hand[4:])}"
    deal = record.replay(0)
    turns: list[Turn] = []
    accepted = record.moves[: judged.get("move")]
    for count, move in enumerate(accepted, 1):
        heading = _heading(deal)
        tricks, deal = len(deal.tricks), play(deal, move)
        turns.append(deal.turns[-1])
        if _heading(deal) != heading or count == len(accepted):
            told = "  ".join(_told(turn, deal) for turn in turns)
            yield heading, f"{told}  ->  {_taken(deal)}" if len(deal.tricks) > tricks else told
            turns.clear()
    if judged["status"] == "illegal":
        by = "" if deal.over else f" by seat {deal.to_move}"
        yield "Illegal", f"Move {judged['move']} (from 0), {record.moves[judged['move']]}{by}: {judged['reason']}"
    elif judged["status"] == "playing":
        yield "Next", f"Seat {deal.to_move} may play: {', '.join(judged['legal'])}"
    else:
        yield "Result", _ending(deal)
    if "shuffle" in judged:
        yield "Shuffle", _SHUFFLE[judged["shuffle"]]


def _heading(deal: Deal) -> str:
    return _HEADINGS.get(deal.phase) or f"Trick {len(deal.tricks) + 1}"


def _told(turn: Turn, deal: Deal) -> str:
    if turn.move is Call.REVEAL:
        return f"{turn.seat}:reveal ({deal.trump.name.lower() if deal.trump else 'no trump'})"
    if turn.move is Call.PAIR:
        return f"{turn.seat}:pair (target {deal.target})"
    return f"{turn.seat}:{turn.move}"


def _taken(deal: Deal) -> str:
    return f"seat {deal.tricks[-1].winner} wins, points {deal.points[0]}-{deal.points[1]}"


def _ending(deal: Deal) -> str:
    result = result_of(deal)
    if result is None:
        assert deal.void_reason
        return f"Void: {_VOID[deal.void_reason]}."
    assert deal.declarer is not None
    outcome = "made" if result.made else "lost"
    if deal.single_hand:
        contract = f"Seat {deal.declarer} {outcome} a single hand."
    else:
        taken = deal.points[side_of(deal.declarer)]
        contract = (
            f"Seat {deal.declarer} {outcome} a bid of {deal.bid}, with {taken} points for a target of {deal.target}."
        )
    rout = " A rout counts twice." if result.rout else ""
    return f"{contract}{rout} Seats 0 and 2 score {result.score[0]:+}, seats 1 and 3 {result.score[1]:+}."


def _spaced(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
