"""The picture of a deal, for a table and for a player alone, and all that it shows in words."""

from collections.abc import Sequence

from bot.i18n import _
from bot.people import Person
from bot.ui.pictures import Scene, draw_hands, draw_table
from bot.ui.screen import Drawing, dotted, small
from bot.ui.words import names
from bot.ui.words.deal import Narrator, match_score


def drawing_of(scene: Scene, people: Sequence[Person | None]) -> Drawing:
    """The table, or all four hands once they are shown."""
    voice = Narrator(scene.view, names.at_table(people, markdown=False), True, scene.show_points)
    title = _("The four hands") if scene.view.shown else _("The card table")
    alt = ". ".join(filter(None, [title, *_scene_in_words(scene, voice)])).replace("**", "")
    text = small(*_scene_in_words(scene, voice._replace(names=names.at_table(people), spoken=False)))
    return Drawing(draw_hands if scene.view.shown else draw_table, (scene,), alt, text=text)


def _scene_in_words(scene: Scene, say: Narrator) -> list[str | None]:
    contract = dotted([say.contract() or say.bids(), say.trump()])
    cards = say.hands() if scene.view.shown else [say.last_trick(), say.trick()]
    score = match_score(say.names, scene.score) if scene.score else []
    return [contract, *cards, dotted([*score, say.dealer()])]
