"""The picture of a deal, for a table and for a player alone, and all that it shows in words."""

from collections.abc import Sequence

from bot.ai import Level
from bot.engine.highlights import highlight_of
from bot.i18n import _
from bot.people import Person, Preferences
from bot.ui.pictures import Scene, draw_hands, draw_table
from bot.ui.screen import Drawing, dotted, lines, small
from bot.ui.screens.moves import hand_in_words, held
from bot.ui.words import names
from bot.ui.words.cards import card_names
from bot.ui.words.deal import Narrator, match_score


def drawing_of(
    scene: Scene, people: Sequence[Person | None], own: Preferences | None = None, lineup: str = Level.EXPERT
) -> Drawing:
    """The table, or all four hands once they are shown. An ending that is a big moment keeps the table.

    A player's `own` is in their deck, and has their cards below the felt while the deal lasts.
    """
    view = scene.view
    if own and view.to_move is not None:
        scene = scene._replace(hand=held(view, own))
    voice = Narrator(view, names.at_table(people, lineup, markdown=False), True, scene.show_points)
    hands = view.shown and not highlight_of(view)
    title = _("The four hands") if hands else _("The card table")
    cards = None if own and own.spoken_cards else card_names(scene.hand, spoken=True)  # by name they are in the text
    alt = [title, cards, *_scene_in_words(scene, voice)]
    text = small(*_scene_in_words(scene, voice._replace(names=names.at_table(people, lineup), spoken=False)))
    return Drawing(
        draw_hands if hands else draw_table,
        (scene,),
        ". ".join(filter(None, alt)).replace("**", ""),
        (("four_colour", bool(own and own.four_colour)),),
        lines(text, hand_in_words(view, own) if own and not own.spoken_cards else None),
    )


def _scene_in_words(scene: Scene, say: Narrator) -> list[str | None]:
    score = dotted([*(match_score(say.names, scene.score) if scene.score else []), say.dealer()])
    if scene.hand:  # the rest is told beside its buttons
        return [score]
    contract = dotted([say.contract() or say.bids(), say.trump()])
    cards = say.hands() if scene.view.shown else [say.last_trick(), say.trick()]
    return [contract, *cards, score]
