"""The picture of a deal, for a table and for a player alone."""

from collections.abc import Sequence

from bot.store.people import Person
from bot.ui.pictures import Scene, draw_hands, draw_table
from bot.ui.screen import Drawing
from bot.ui.words import names
from bot.ui.words.deal import Narrator


def drawing_of(scene: Scene, people: Sequence[Person | None]) -> Drawing:
    """The table, or all four hands once they are shown, with its alt text."""
    say = Narrator(scene.view, names.at_table(people, markdown=False), show_points=scene.show_points)
    return Drawing(draw_hands if scene.view.shown else draw_table, (scene,), say.alt_text())
