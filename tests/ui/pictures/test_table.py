import io
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from bot.engine import STANDARD, Phase, legal_moves, play, view_of
from bot.engine.highlights import Highlight, highlight_of
from bot.tables.values import Reaction
from bot.ui.pictures import Nameplate, Scene, colours, draw_table
from bot.ui.pictures.table import paint_table
from tests.deals import after, exchanged, find, positions, random_deal

NAMES = tuple(Nameplate(name) for name in ("Ananya", "Rahim", "João", "Mira"))
CENTRE = (250, 85, 646, 443)
LAST_TRICK = (690, 356, 896, 528)


def scene_of(deal, seat=None, **changes):
    return Scene(view_of(deal, seat), NAMES, (0, 0), "±6")._replace(**changes)


def changed(first, second):
    """The box that holds every pixel in which two scenes differ, or None."""
    return ImageChops.difference(paint_table(first).image, paint_table(second).image).getbbox()


@pytest.fixture(scope="module")
def mid_trick():
    return find(random.Random(1), lambda deal: len(deal.tricks) == 2 and deal.trick.cards and not deal.reveal, STANDARD)


def test_positions_under_any_rules_give_small_wide_pictures():
    rng = random.Random(2)
    deals = [deal for _ in range(12) for deal in positions(rng) if deal.over or rng.random() < 0.15]
    assert {deal.phase for deal in deals} >= {Phase.AUCTION, Phase.DOUBLING, Phase.TRICKS, Phase.FINISHED}
    for deal in deals:
        picture = draw_table(scene_of(deal, rng.choice([None, 0]), waiting=(0, 2)))
        image = Image.open(io.BytesIO(picture.data))
        assert (picture.filename, image.format) == ("table.jpg", "JPEG")
        assert image.width >= 1.5 * image.height
        assert len(picture.data) < 100_000


def test_threads_draw_the_same_bytes():
    scenes = [scene_of(deal) for deal in positions(random.Random(3))][::3]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw_table, scenes * 2)) == [draw_table(scene) for scene in scenes] * 2


def test_drawing_needs_no_file_descriptor(mid_trick, monkeypatch):
    expected = draw_table(scene_of(mid_trick))
    monkeypatch.delattr("os.memfd_create", raising=False)
    assert draw_table(scene_of(mid_trick)) == expected


def test_the_picture_does_not_change_with_unseen_cards(mid_trick):
    other = exchanged(random.Random(4), mid_trick, None)
    assert other.hands != mid_trick.hands
    assert draw_table(scene_of(other)) == draw_table(scene_of(mid_trick))


def test_only_the_declarer_can_tell_secret_trumps_apart():
    won = after(random_deal(random.Random(5), replace(STANDARD, no_trump=True)), "16, pass, pass, pass")
    choices = [play(won, move) for move in legal_moves(won)]
    assert len({draw_table(scene_of(deal)) for deal in choices}) == 1
    assert len({draw_table(scene_of(deal, deal.declarer)) for deal in choices}) == 5


@pytest.mark.parametrize(
    "change",
    [{"target": 27}, {"stake": 4}, {"pair": 1}, {"seventh_card": True}, {"points": (20, 1)}, {"single_hand": True}],
    ids=str,
)
def test_each_public_fact_shows(mid_trick, change):
    assert changed(scene_of(mid_trick), scene_of(mid_trick._replace(**change)))


def test_the_dealer_the_match_and_the_deck_show(mid_trick):
    scene = scene_of(mid_trick)
    assert changed(scene, scene_of(mid_trick._replace(dealer=(mid_trick.dealer + 1) % 4)))
    assert changed(scene, scene._replace(flag="±3"))
    assert changed(scene, scene._replace(score=(0, -2)))
    clubs = scene_of(find(random.Random(6), lambda deal: "C" in str(deal.trick.cards)))
    assert draw_table(clubs) != draw_table(clubs, four_colour=True)


def test_hidden_points_leave_no_trace(mid_trick):
    other = mid_trick._replace(points=(20, 1))
    assert not changed(scene_of(mid_trick, show_points=False), scene_of(other, show_points=False))


@pytest.mark.parametrize(("direction", "x"), [("clockwise", 126), ("anticlockwise", 770)])
def test_seat_one_follows_the_direction_of_play(direction, x):
    deal = random_deal(random.Random(7), replace(STANDARD, direction=direction))
    image = paint_table(scene_of(deal, waiting=(0, 1))).image
    assert image.getpixel((x, 290)) == image.getpixel((448, 512)) == colours.GOLD
    assert image.getpixel((896 - x, 290)) != colours.GOLD


def test_a_taken_trick_stays_in_the_centre_until_the_next_lead():
    taken = find(random.Random(8), lambda deal: deal.tricks and not deal.trick.cards, STANDARD)
    led = play(taken, legal_moves(taken)[-1])

    def where_the_last_trick_is(deal):
        last = deal.tricks[-1]
        return changed(scene_of(deal), scene_of(deal._replace(tricks=(last._replace(cards=last.cards[::-1]),))))

    for deal, area in ((taken, CENTRE), (led, LAST_TRICK)):
        left, top, right, bottom = where_the_last_trick_is(deal)
        assert area[0] <= left < right <= area[2]
        assert area[1] <= top < bottom <= area[3]


@pytest.mark.parametrize(
    "player",
    [Nameplate("W" * 32), Nameplate("Ｗ" * 32, "m" * 32, away=True), Nameplate("‱" * 32, computer=True), Nameplate("")],
)
def test_a_name_stays_on_its_plate(mid_trick, player):
    left, top, right, bottom = changed(scene_of(mid_trick), scene_of(mid_trick, names=(player, *NAMES[1:])))
    assert 330 < left < right < 566
    assert 456 < top < bottom < 516


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("direction", ["clockwise", "anticlockwise"])
def test_a_player_sits_at_the_bottom_with_their_partner_opposite(seat, direction):
    deal = random_deal(random.Random(7), replace(STANDARD, direction=direction))
    for lit, place in ((0, (448, 512)), (2, (448, 68)), (1, (126 if direction == "clockwise" else 770, 290))):
        assert paint_table(scene_of(deal, seat, waiting=((seat + lit) % 4,))).image.getpixel(place) == colours.GOLD


def test_a_hand_below_the_table_shows_which_cards_can_be_played(mid_trick):
    view = view_of(mid_trick, mid_trick.to_move)
    scene = Scene(view, NAMES, (0, 0), hand=view.hand)
    legal = [view.hand, view.hand[:1], view.hand[1:2]]
    assert len({draw_table(scene._replace(view=view._replace(legal=each))) for each in legal}) == 3
    assert draw_table(scene._replace(hand=view.hand[::-1])) != draw_table(scene)


@pytest.mark.parametrize("highlight", Highlight)
def test_a_big_moment_fills_the_middle_and_tells_no_secret(highlight):
    rules = replace(STANDARD, doubling="set", routs="both", single_hand=highlight is Highlight.SINGLE_HAND)
    deal = find(random.Random(9), lambda deal: highlight_of(view_of(deal, None)) is highlight, rules)
    between_the_seats = (300, 110)
    plain = paint_table(scene_of(random_deal(random.Random(9), rules))).image
    assert paint_table(scene_of(deal)).image.getpixel(between_the_seats) != plain.getpixel(between_the_seats)
    if not deal.over:
        assert draw_table(scene_of(exchanged(random.Random(9), deal, None))) == draw_table(scene_of(deal))


def test_each_reaction_has_its_own_face_at_its_seat(mid_trick):
    scenes = [scene_of(mid_trick, names=(NAMES[0]._replace(reaction=each), *NAMES[1:])) for each in Reaction]
    assert len({draw_table(scene) for scene in scenes}) == len(Reaction)
    left, top, right, _ = changed(scene_of(mid_trick), scenes[0])
    assert 300 < left < right < 410
    assert top > 430
