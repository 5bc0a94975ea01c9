"""No tap that decides nothing."""

import pytest

from bot.engine import STANDARD, new_deal
from bot.tables import pace
from tests.deals import after
from tests.faults.rig import HANDS, LEAD, OPENING, TRICKS, at
from tests.simulation import actions, answer, moves, text

pytestmark = pytest.mark.usefixtures("network")


def last_move(server):
    return str(server.state.deal.turns[-1].move)


async def test_a_deal_whose_score_is_certain_is_played_out_whole_and_the_table_says_so(server):
    (asha,) = await at(server, OPENING, people=1)
    await server.move(asha, "JS")
    assert server.state is None
    assert "It was all over early" in text(server.table())
    ((log,),) = server.sql("SELECT moves FROM deals")
    assert len(after(new_deal(STANDARD, 3, HANDS), log).tricks) == 8
    assert "It was all over early" in answer(await server.forge(asha, server.table(), "29:past:0.0.0:match", "1"))


@pytest.mark.parametrize("how", ["the table's choice", "hidden points"])
async def test_every_card_may_be_played_all_the_same_but_the_last_trick_plays_itself(server, how):
    if how == "hidden points":
        manager = server.member("manager", manage_guild=True)
        await server.pick(manager, (await server.command(manager, "config")).response, "show_points", "false")
    options = {} if how == "hidden points" else {"every_card": True}
    for member in await at(server, ", ".join([OPENING, *TRICKS[:4]]), **options):
        await server.choose(member, auto_play=False)
    for member, card in zip(server.people, TRICKS[4].split(", "), strict=False):
        await server.move(member, card)
    assert server.state is None
    assert "certain" not in text(server.table())


async def test_the_last_trick_waits_where_the_reveal_is_a_choice(server):
    named = {"trump_choice": "suit", "lead_ban": "nobody"}
    seven = ", ".join(TRICKS[:4]) + ", 7D, AD, 8D, KD, TH, QH, 7H, JH, 9H, AH, KH, 8H"
    _asha, bilal, *_ = await at(server, f"16, pass, pass, pass, trump C, {seven}", switches=named, every_card=True)
    assert (last_move(server), moves(server.hand(bilal))) == ("KS", ["reveal", "JD"])


async def test_an_only_move_takes_a_human_time_in_company_unless_it_is_turned_off(server):
    asha, bilal, chitra, _dev = await at(server, f"{LEAD}, JH, AH, KH, 7H", pace_seconds=1)
    await server.choose(chitra, auto_play=False)
    await server.env.advance_time(5)  # or the table's next picture would have to wait
    await server.move(asha, "9H")
    assert (moves(server.hand(bilal)), "10♥️ plays itself" in text(server.hand(bilal))) == ([], True)
    assert "bilal to play** · ⏱️" in text(server.table()), "as for anyone who is thinking"
    await server.env.advance_time(pace.MOVE)
    assert last_move(server) == "9H"
    await server.env.advance_time(20)
    assert (last_move(server), moves(server.hand(chitra))) == ("TH", ["QH"])
    pauses = sorted(pace.before_automatic_move(server.state, 2) for _ in range(400))
    assert pauses[40] + 1 < pauses[360]


async def test_never_declines_a_double_and_a_single_hand(server):
    rules = {"doubling": "set", "single_hand": True}
    asha, *others = await at(server, "16, pass, pass, pass", switches=rules)
    for member in others:
        await server.choose(member, ask_double=False, ask_single=False)
    await server.choose(asha, auto_play=False)
    await server.move(asha, "trump 9S")
    assert [moves(server.hand(member)) for member in (asha, *others)] == [["pass", "single"], [], [], []]


async def test_a_hopeless_hand_is_not_asked_about_a_single_hand_and_nobody_can_tell(server):
    people = await at(server, "16, pass, pass, pass", pace_seconds=1, switches={"single_hand": True})
    await server.move(people[0], "trump 9S")
    assert [moves(server.hand(member)) for member in people] == [[]] * 4
    await server.env.advance_time(0.3)
    assert server.state.asked == (0, 1, 2, 3), "they take a human time to pass"
    await server.env.advance_time(60)
    assert (server.state.asked, server.state.deal.single_hand) == ((), False)


async def test_a_rash_bid_and_a_single_hand_need_a_second_tap(server):
    asha, bilal, chitra, dev = await at(server, "", switches={"single_hand": True})
    await server.choose(asha, auto_play=False)
    hand = server.hand(asha)
    assert actions(hand) == ["pass", "16", "17", "18"]
    assert "Really bid 21?" in answer(await server.tap_once(asha, "21", hand))
    await server.tap_once(asha, "hand", hand)
    assert server.state.deal.turns == ()
    await server.tap_once(asha, "20", hand)
    await server.tap_once(bilal, "26", server.hand(bilal))
    await server.tap_once(bilal, "26", server.hand(bilal))
    for member, move in ((chitra, "pass"), (dev, "pass"), (asha, "pass"), (bilal, "trump JD")):
        await server.move(member, move)
    assert "Really play alone" in answer(await server.tap_once(asha, "single", hand))
    assert (server.state.deal.bid, server.state.yet_to_move) == (26, (0,))


@pytest.mark.parametrize("people", [1, 2])
async def test_a_tap_cuts_a_pause_short_only_for_the_only_person(server, people):
    asha, *_ = await at(server, f"{LEAD}, JH, AH", people, pace_seconds=10)
    await server.tap(asha, "hand")
    assert (last_move(server) != "AH") == (people == 1)
    assert len(server.state.deal.trick.cards) <= 3, "that pause, and no other"


async def test_a_fixed_number_of_deals_leaves_out_void_ones_and_plays_on_through_a_tie(server):
    await server.command(server.host, "start", deals=2)
    assert "2 deals · about 1 minute" in text(server.table())
    for member in server.people[1:4]:
        await server.tap(member, "join")
    await server.tap(server.host, "start")
    await server.play(until=lambda state: state.deal_number == 2, choose=lambda _offered: "pass")
    assert "Deal 2 · 2 to play" in text(server.table())
    for number, hands in ((2, HANDS), (3, HANDS[-1:] + HANDS[:-1])):  # each side fails a bid of 28
        await server.redeal(after(new_deal(STANDARD, (number + 1) % 4, hands), OPENING))
        await server.play(until=lambda state, number=number: state.deal_number > number)
    assert (server.state.score, "Tie-break" in text(server.table())) == ((0, 0), True)
    await server.finish()
    assert server.sql("SELECT count(made) FROM deals") == [(3,)]
    sheet = answer(await server.tap(server.bystander, "score")).splitlines()
    assert [line[:3] for line in sheet if line.startswith("`")] == ["`1`", "`2`", "`3`", "`4`"]
    assert "`1` Thrown in" in sheet
    assert next(line for line in sheet if line.startswith("`3`")).startswith("`3` 🔵**0** 🔶**0** · ")
