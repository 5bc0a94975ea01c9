from bot.engine import new_deal
from tests.deals import after, cards
from tests.simulation import BUTTON, GALLERY, action_of, answer, components, described, id_of, moves, text

HANDS = [
    cards("9S KS QS 7H JD 9D 8C AH"),
    cards("JS AS JH 9H TH KH JC 9C"),
    cards("TS 7S QH 8H AD TD KD AC"),
    cards("8S QD 8D 7D TC KC QC 7C"),
]
BID = "16, pass, pass, pass"


async def sit_down_to(server, moves_so_far, preset="standard"):
    """Four people at the deal above, each with their hand open."""
    await server.start(people=4, preset=preset, switches={"void_deals": False} if preset == "bangladesh" else {})
    for member in server.people[:4]:
        await server.choose(member, auto_play=False)
    deal = new_deal(server.state.options.rules, 3, HANDS)
    await server.redeal(after(deal, moves_so_far) if moves_so_far else deal)
    for member in server.people[:4]:
        await server.command(member, "hand")
    return server.people[:4]


def labels(message):
    """What each button shows, which is never both a face and a label."""
    assert not any("emoji" in button and "label" in button for button in components(message, BUTTON))
    return [
        each.get("label", "").rstrip("\ufe0e\ufe0f") or each["emoji"]["name"] for each in components(message, BUTTON)
    ]


async def test_only_the_declarer_sees_the_face_down_card(server):
    asha, *others = await sit_down_to(server, BID)
    assert moves(server.hand(asha)) == ["trump 9S", "trump KS", "trump QS", "trump 7H"]
    await server.move(asha, "trump 9S")
    assert "your 9♠\ufe0e, face down" in text(server.hand(asha))
    for seen in (server.table(), *map(server.hand, others)):
        assert "Trump: face down" in described(seen)
        assert "9♠" not in text(seen)
        assert "nine of spades" not in described(seen) or seen.ephemeral


async def test_cards_keep_their_order_and_only_those_that_can_be_played_are_primary(server):
    asha, bilal, *_ = await sit_down_to(server, f"{BID}, trump 9S")
    assert labels(server.hand(asha))[:3] == ["–", "king_of_spades", "queen_of_spades"]
    rows = [[action_of(each) for each in row["components"]] for row in components(server.hand(asha), 1)]
    assert rows == [["9S", "KS", "QS", "AH"], ["7H", "8C", "JD", "9D"]]
    assert moves(server.hand(asha)) == ["AH", "7H", "8C", "JD", "9D"]
    assert moves(server.hand(bilal)) == []
    waiting = server.hand(bilal)
    await server.move(asha, "AH")
    assert moves(waiting) == ["JH", "9H", "TH", "KH"], "the same message keeps itself current"
    assert "Follow ♥" in text(waiting)
    assert "Trick: **asha A♥\ufe0f**" in text(waiting)


async def test_reveal_and_pair_appear_when_they_are_legal(server):
    asha, bilal, chitra, dev = await sit_down_to(server, f"{BID}, trump 9S, JD")
    await server.move(bilal, "reveal")
    assert "bilal opens trump: " in text(server.table())
    assert "reveal" not in moves(server.hand(bilal))
    for member, card in ((bilal, "KH"), (chitra, "KD"), (dev, "7D")):
        await server.move(member, card)
    last_trick = "Last trick: asha J♦ (took it), bilal K♥, chitra K♦, dev 7♦"
    assert last_trick in text(server.hand(dev)).replace("\ufe0f", "")
    await server.move(asha, "pair")
    assert "asha has the pair!" in text(server.table())
    assert "asha's pair makes it 12" in described(server.table())
    (picture,) = components(server.table(), GALLERY)
    assert "jack of diamonds" in picture["items"][0]["description"]


async def test_taps_that_may_not_count_get_a_private_answer_and_change_nothing(server):
    asha, bilal, *_ = await sit_down_to(server, f"{BID}, trump 9S")
    hand = server.hand(asha)
    old = id_of(hand, "7H")
    await server.move(asha, "AH")
    before, theirs = server.state.deal, server.hand(bilal)
    assert "moved on" in answer(await server.forge(asha, hand, old))
    assert "not your turn" in answer(await server.forge(asha, hand, id_of(hand, "7H").replace(":7H", ":reveal")))
    assert "You hold a heart, so you must play one" in answer(await server.tap(bilal, "JS", theirs))
    assert "welcome to watch" in answer(await server.tap(server.bystander, "hand"))
    assert server.state.deal == before


async def test_asking_for_the_hand_again_leaves_one_copy(server):
    asha, *_ = await sit_down_to(server, "")
    first = server.hand(asha)
    second = (await server.tap(asha, "hand")).response
    shown = [each.id for each in server.messages(asha)]
    assert (first.id in shown, second.id in shown, second.ephemeral) == (False, True, True)


async def test_a_double_and_a_single_hand_are_asked_of_all_at_once_and_tell_nothing(server):
    asha, bilal, chitra, dev = await sit_down_to(server, "16, pass, pass, pass, trump S", "bangladesh")
    assert moves(server.hand(bilal)) == moves(server.hand(dev)) == ["pass", "double"]
    public = server.table().components
    await server.move(dev, "pass")
    assert server.table().components == public
    await server.move(bilal, "pass")
    assert all(moves(server.hand(member)) == ["pass", "single"] for member in (asha, bilal, chitra, dev))
    await server.move(chitra, "single")
    assert "Anyone for a single hand" in text(server.table())
    await server.env.advance_time(12)
    assert "chitra goes it alone!" in text(server.table())
    assert [seat.missed for seat in server.state.seats] == [0] * 4
    await server.finish()


async def test_a_deal_that_is_thrown_in_says_why(server):
    server.settings["pace_seconds"] = 1
    people = await sit_down_to(server, "pass, pass, pass")
    table = server.table()
    await server.move(people[3], "pass")
    await server.env.advance_time(2)
    assert "Thrown in: all four passed" in text(table)
    await server.env.advance_time(5)
    assert (server.table().id, "Deal 2" in text(table)) == (table.id, True)


async def test_personal_settings_change_the_hand(server):
    asha, *_ = await sit_down_to(server, f"{BID}, trump 9S")
    assert components(server.hand(asha), BUTTON)[-1]["emoji"]["name"] == "nine_of_diamonds"
    panel = (await server.command(asha, "settings")).response
    for setting, value in {"order": "low_first", "four_colour": "true"}.items():
        await server.pick(asha, panel, setting, value)
    await server.command(asha, "hand")  # the four-colour faces are uploaded when first wanted
    await server.env.advance_time(2)
    hand = (await server.command(asha, "hand")).response
    assert components(hand, BUTTON)[-1]["emoji"]["name"] == "jack_of_diamonds_4"
    await server.pick(asha, panel, "spoken_cards", "true")
    assert labels((await server.command(asha, "hand")).response)[:2] == ["queen of spades", "king of spades"]
    await server.pick(asha, panel, "order", "dealt")
    hand = (await server.command(asha, "hand")).response
    assert [action_of(button) for button in components(hand, BUTTON)] == [
        "9S",
        "KS",
        "QS",
        "7H",
        "JD",
        "9D",
        "8C",
        "AH",
    ]


async def test_the_emoji_are_uploaded_once(server):
    await server.restart()
    uploads = [each for each in server.env.http_requests if each.method == "POST" and each.path.endswith("/emojis")]
    assert len(uploads) == 32


async def test_buttons_fall_back_to_text_when_discord_refuses_an_emoji(server):
    asha, *_ = await sit_down_to(server, f"{BID}, trump 9S")
    server.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    await server.move(asha, "AH")
    assert labels(server.hand(asha))[1] == "K♠"
    assert not any(button.get("emoji") for button in components(server.hand(asha), BUTTON))
    await server.finish()


async def test_the_game_goes_on_when_the_emoji_cannot_be_uploaded(server):
    server.env.inject_error("*", "/applications/*/emojis", status=400, code=30008, times=None)
    asha, *_ = await sit_down_to(server, f"{BID}, trump 9S")
    assert not any(button.get("emoji") for button in components(server.hand(asha), BUTTON))
    await server.move(asha, "AH")
    assert server.state.deal.to_move == 1
