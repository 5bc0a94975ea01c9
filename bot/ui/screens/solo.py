"""A private deal from one seat against computers: the felt and the hand in one message."""

from collections.abc import Sequence
from itertools import takewhile

from bot.engine import Call, Match, View
from bot.engine.match import ONE_DEAL
from bot.store.people import Person, Preferences
from bot.ui.pictures import Scene
from bot.ui.screen import Button, Drawing, Screen, dotted, lines, row, screen, small
from bot.ui.screens.moves import IdOfMove, move_parts, situation
from bot.ui.screens.scene import drawing_of
from bot.ui.words import names, prompts
from bot.ui.words.cards import move_name
from bot.ui.words.deal import Narrator


def solo_screen(
    view: View,
    people: Sequence[Person | None],
    preferences: Preferences,
    move_id: IdOfMove,
    *extra: Button | None,
    heading: str | None = None,
    note: str | None = None,
) -> Screen:
    """For a view that is to move, or of a deal that is over. The computers have all replied, so it tells how."""
    say = Narrator(view, names.at_table(people), preferences.spoken_cards)
    picture = _picture(view, people, preferences)
    if view.to_move is None:
        summary = small(dotted([say.contract(), say.trump()]), say.last_trick(), *say.hands())
        return screen(heading, picture, lines(summary, f"**{say.outcome()}**", note), row(*extra))
    earlier = small(say.last_trick()) if view.trick.cards else None
    prompt = f"👉 **{prompts.your_turn(view, preferences.spoken_cards)}**"
    return screen(
        heading,
        picture,
        lines(earlier, situation(say), _calls_since(say), note, prompt),
        *move_parts(view, preferences, move_id, *extra),
    )


def _picture(view: View, people: Sequence[Person | None], preferences: Preferences) -> Drawing:
    scene = Scene(
        view, names.nameplates(people), Match(ONE_DEAL), waiting=() if view.to_move is None else (view.to_move,)
    )
    return drawing_of(scene, people)._replace(keywords=(("four_colour", preferences.four_colour),))


def _calls_since(say: Narrator) -> str | None:
    """What the others have called since this seat last moved, which the cards on the table do not show."""
    since = list(takewhile(lambda turn: turn.seat != say.view.seat, reversed(say.view.turns)))
    calls = [
        f"{say.names[seat]}: {move_name(move)}"
        for seat, move in reversed(since)
        if isinstance(move, Call) and move is not Call.PASS
    ]
    return "📣 " + dotted(calls) if calls else None
