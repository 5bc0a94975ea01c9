"""A private deal from one seat against computers: the felt and the hand in one message."""

from collections.abc import Sequence

from bot.engine import View
from bot.people import Person, Preferences
from bot.ui.pictures import Scene
from bot.ui.screen import Button, Drawing, Screen, dotted, lines, row, screen, small
from bot.ui.screens.moves import IdOfPick, move_parts, situation
from bot.ui.screens.scene import drawing_of
from bot.ui.words import names, prompts
from bot.ui.words.deal import Narrator


def solo_screen(
    view: View,
    people: Sequence[Person | None],
    preferences: Preferences,
    id_of: IdOfPick,
    *extra: Button | None,
    heading: str | None = None,
    note: str | None = None,
) -> Screen:
    """For a view that is to move, or of a deal that is over."""
    say = Narrator(view, names.at_table(people), preferences.spoken_cards)
    picture = _picture(view, people, preferences)
    if view.to_move is None:
        summary = small(dotted([say.terms(), say.trump()]), say.last_trick(), *say.hands())
        return screen(heading, picture, lines(summary, "**{}**".format(say.outcome("\n")), note), row(*extra))
    prompt = f"👉 **{prompts.your_turn(view, preferences.spoken_cards)}**"
    return screen(
        heading,
        picture,
        lines(situation(say), say.news(), note, prompt),
        *move_parts(view, preferences, id_of, *extra, pictured=False),
    )


def _picture(view: View, people: Sequence[Person | None], preferences: Preferences) -> Drawing:
    scene = Scene(view, names.nameplates(people), None, waiting=() if view.to_move is None else (view.to_move,))
    drawing = drawing_of(scene, people, preferences)
    return drawing._replace(text="") if view.to_move is None else drawing  # the summary has the four hands
