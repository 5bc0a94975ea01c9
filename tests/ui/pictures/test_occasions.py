import io

from PIL import Image

from bot.tables.values import Reaction
from bot.ui.pictures import Nameplate, Placing, draw_podium, draw_result

NAMES = (Nameplate("Ananya"), Nameplate("রহিম"), Nameplate("W" * 32), Nameplate("Mira", computer=True))


def test_a_result_shows_who_won_by_how_much_and_how_they_took_it():
    pictures = [
        draw_result(NAMES, (6, -3), 0),
        draw_result(NAMES, (6, -3), 0, sixes=True),
        draw_result(NAMES, (6, -2), 0),
        draw_result(NAMES, (6, -3), 1),
        draw_result(NAMES, (6, -3), None),
        draw_result(NAMES[::-1], (6, -3), 0),
        draw_result((NAMES[0]._replace(reaction=Reaction.THANKS), *NAMES[1:]), (6, -3), 0),
    ]
    assert len(set(pictures)) == len(pictures)
    assert draw_result(NAMES, (6, -3), 0) == pictures[0]


def test_a_podium_takes_one_to_three_players_or_pairs_and_ties():
    three = [Placing(1, NAMES[:2], "7½"), Placing(2, NAMES[2:], "6"), Placing(3, NAMES[:1], "1712")]
    changed = [three[1]._replace(place=1), three[1]._replace(figure="5"), three[1]._replace(names=NAMES[3:])]
    podiums = [three[:1], three[:2], three, *([three[0], each, three[2]] for each in changed)]
    pictures = {draw_podium(each) for each in podiums}
    assert len(pictures) == len(podiums)
    assert {Image.open(io.BytesIO(each.data)).size for each in pictures} == {(896, 528)}
