"""Each screen that can grow fits one message at its fullest, in every language and with the longest names."""

import json
import random
from dataclasses import replace
from datetime import date
from functools import cache

import discord
import pytest

from bot.ai import Effort, simple_move
from bot.ai.call_odds import CallOdds
from bot.ai.hint import Advice, Reason
from bot.ai.mistakes import Mistake, study
from bot.delivery.layout import message_fields
from bot.engine import DECK, PRESETS, STANDARD, Bid, Match, Phase, Record, Rules, new_deal, play, view_of
from bot.engine.rules import SWITCHES
from bot.engine.shuffle import Shuffle
from bot.features.daily.board import board_of
from bot.features.daily.queries import EXPERT, Day, Mark, Try
from bot.features.events.event import MOST_ROUNDS, Weekly
from bot.features.events.queries import ListedEvent
from bot.features.history.matches import PastMatch
from bot.features.history.past import PastDeal
from bot.features.moderation.log import Action, AtEvent, Entry
from bot.features.pool.use_cases import Looking
from bot.features.ratings.leaderboards import PAGE_SIZE, Board, Line, Page, Period
from bot.features.ratings.medals import Champion
from bot.features.ratings.ratings import Rated
from bot.features.ratings.results import RatingChange
from bot.features.ratings.seasons import Season
from bot.features.routines.routine import Routine
from bot.features.study import lesson
from bot.i18n import LANGUAGES, speaking
from bot.people import Person, Preferences
from bot.server_config import ServerConfig
from bot.store.deals import EndedDeal, Story
from bot.tables import ending
from bot.tables.displays import Display, Place
from bot.tables.outcome import Participant
from bot.tables.spec import Options
from bot.tables.values import Ending, Seat, Sitter, Stage
from bot.tables.view import view_of_table
from bot.ui import permissions
from bot.ui.screen import Drawing
from bot.ui.screens import event_editor, history, moderation, organiser, panels
from bot.ui.screens.daily_board import board_screen
from bot.ui.screens.front_door import own_panel
from bot.ui.screens.hand import hand_screen
from bot.ui.screens.help import help_screen
from bot.ui.screens.leaderboard import leaderboard
from bot.ui.screens.lesson import lesson_screen
from bot.ui.screens.lobby import lobby
from bot.ui.screens.own_tables import OwnTable, own_tables
from bot.ui.screens.past_deal import proof_screen
from bot.ui.screens.private_table import private_table
from bot.ui.screens.result import table_result
from bot.ui.screens.review import ReviewScreens
from bot.ui.screens.routines import calendar_page
from bot.ui.screens.rules import rules_in_brief, rules_screen
from bot.ui.screens.score_sheet import DEALS_A_PAGE, score_sheet
from bot.ui.screens.standings import EVENTS_LISTED, event_message, standings_screen
from bot.ui.screens.table import table_screen
from bot.ui.words import house_rules
from tests.deals import after, find
from tests.events.test_screens import stages
from tests.tables.building import new_table

MOST_BYTES = 8000
ID = 10**18
NOW = 2e9
# Discord allows 32 characters. These take four bytes each and read alike, so each gets its username, escaped, too.
PEOPLE = tuple(Person(ID + number, "𝐀\U000e0100" * 16, f"{number:_>32}") for number in range(128))
SEATED = PEOPLE[:4]
SPOKEN = Preferences(spoken_cards=True)
SHUFFLE = Shuffle("0" * 64, "0" * 64, "w" * 80)

SHOWN = Display(Place(ID, ID), tokens_only=True, message_id=ID)


def size_of(screen):
    """As JSON, which is how the whole of it is sent."""
    pictures = {at: ("0123456789abcdef.webp", b"") for at, part in enumerate(screen.parts) if isinstance(part, Drawing)}
    emoji = discord.PartialEmoji(name="queen_of_diamonds_4", id=ID)
    fields = message_fields(screen, pictures, lambda face: face and emoji, editing=True)
    envelope = 300  # flags, attachments and allowed mentions
    return envelope + len(
        json.dumps([fields.get("content"), fields["view"].to_components()], ensure_ascii=False).encode()
    )


def wordiest_rules():
    """Every switch differs from the standard game, in the way that takes longest to say."""
    rules = STANDARD
    for switch, values in SWITCHES.items():
        choices = [rules.with_switches({switch: value}) for value in values if value != getattr(STANDARD, switch)]
        rules = max(choices, key=lambda each, switch=switch: len(house_rules.line(each, switch).encode()))
    return rules


@cache
def eventful_deal(tricks):
    rules = replace(PRESETS["bangladesh"], single_hand=False, void_deals=False, routs="both", stakes="stepped")

    def wanted(deal):
        return (
            deal.pair is not None and deal.stake > 2 and len(deal.tricks) == tricks and len(deal.trick.cards) in (0, 3)
        )

    return find(random.Random(1), wanted, rules)


def ended(number):
    return EndedDeal(ID, number, Record.of(eventful_deal(8)), SHUFFLE, SEATED, (-10, 10), Story(certain_at=30))


def past_match():
    left = tuple(Participant(person, seat % 4, None, left=seat > 3) for seat, person in enumerate(PEOPLE[:6]))
    return PastMatch(ended(50), NOW, None, False, False, left, True, True)


def warning():
    return permissions.warning(frozenset({"view_channel", "connect", "send_messages_in_threads", "attach_files"}))


def full_lobby():
    options = Options(wordiest_rules(), deals=50, clock=259199, invited_only=True, every_card=True)
    table = new_table(SEATED, options)
    invited = tuple(each.id for each in PEOPLE[:25])
    return replace(table, id=ID, line=PEOPLE[4:8], invited=invited, host_until=NOW, cuts=((0, "w" * 20),) * 4)


def busy_table():
    table = replace(full_lobby(), stage=Stage.PLAYING, deal=eventful_deal(6), deal_number=10, deadline=NOW)
    seats = (Seat(SEATED[0], missed=1), Seat(SEATED[1], missed=1), Seat(SEATED[2], away=True), Seat())
    return replace(
        table,
        seats=seats,
        walked_out=(Sitter(3, SEATED[3], left_in=10),),
        asking=(Sitter(3, PEOPLE[8]),),
        votes_to_end=(SEATED[0].id,),
    )


def options():
    table, config = view_of_table(full_lobby()), ServerConfig(wordiest_rules(), clock=100, shortest_clock=20)
    for page in (None, panels.GUESTS, *(switches[0] for switches in house_rules.TOPICS.values())):
        yield panels.lobby_options(table, page)
        yield panels.server_config(replace(config, channels=tuple(range(ID, ID + 25))), page, [warning()])
    yield panels.personal_settings(Preferences(pings="dm_closed"))
    looking = Looking(
        list(PEOPLE[:9]), [(view_of_table(replace(full_lobby(), id=ID - n)), SHOWN) for n in range(9)], NOW
    )
    games = [OwnTable(view_of_table(full_lobby(), ID), SHOWN, False)] * 9
    yield own_panel(games, looking, has_events=True, may_post=True)


def tables():
    busy = busy_table()
    changed = replace(full_lobby(), seats=tuple(Seat(each, accepted=False) for each in SEATED))
    yield lobby(view_of_table(changed), SHOWN, warning())
    yield table_screen(view_of_table(busy), SHOWN, warning(), (0, 1))
    for person in SEATED:
        yield from (hand_screen(view_of_table(busy, person.id), each, warning()) for each in (SPOKEN, Preferences()))
    changes = [RatingChange(person, 1000, 1021, True) for person in SEATED]
    yield table_result(view_of_table(ending.end(busy, NOW, Ending.AGREED)), changes, SHOWN)
    yield private_table(view_of_table(busy, busy.people[0].id), Preferences(spoken_cards=True), warning(), None, None)
    for opens_here in (True, False):
        yield own_tables([OwnTable(view_of_table(full_lobby(), ID), SHOWN, opens_here)] * 11, "")


def score_sheets():
    yield score_sheet(ID, [ended(20 + n) for n in range(DEALS_A_PAGE)], 50, True, view_of_table(busy_table()))


def past_matches():
    match, listing = past_match(), history.Listing(ID, 1)
    yield history.history_screen(listing, ID, [match] * history.MATCHES_A_PAGE, True)
    deals = [ended(number) for number in history.deals_around(25, match)]
    yield history.match_screen(listing, match, deals, PastDeal.of(deals[0]), True)
    yield proof_screen(PastDeal.of(deals[0]), "0" * 64, True)


def moderation_screens():
    entry = Entry(Action.REMOVE, ID, ID, ID, "ক" * 150, NOW, AtEvent("ক" * 40, 9, 32))
    yield moderation.which_match(1, [past_match()] * moderation.MATCHES_A_PAGE, 1, True)
    yield moderation.question(1, entry, past_match())
    yield moderation.log_screen([entry] * moderation.ENTRIES_A_PAGE, 1, True)


def boards():
    ranked = tuple(Line(n + 1, PEOPLE[2 * n : 2 * n + 2], 999, 999, 999, Rated()) for n in range(PAGE_SIZE + 1))
    season = Season(1, 30, NOW)
    page = Page(Board.PARTNERSHIP, Period.ALL, season, 30, 3, 999, ranked[:-1], ranked[-1], PEOPLE[:22])
    yield leaderboard(page._replace(champions=(Champion(29, PEOPLE[0]),) * 3), ID)
    tries = [Try(ID + n, person.id, person, n, Mark(-12, 28)) for person in PEOPLE[:30] for n in range(1, 5)] + [
        Try(ID, EXPERT, None, n, Mark(-12, 28)) for n in range(1, 5)
    ]
    day = Day(ID, date(2026, 1, 1), "", STANDARD, NOW)
    yield board_screen(day, board_of(tries, PEOPLE[29].id), 1, over=True, earlier=day.date)


@cache
def reviewed():
    return study(ended(1).record, Match(), Effort(work=2))


def reviews():
    screens = ReviewScreens(PastDeal.of(ended(1)), reviewed(), SPOKEN)
    yield screens.summary()
    yield from map(screens.trick, range(1, 9))
    yield from (screens.moment(each.number) for each in reviewed().mistakes)


def reviews_of_a_long_auction():
    """The reader has made fourteen calls, and the most mistakes are named."""
    deal = new_deal(Rules(auction="duel"), 3, ended(1).record.hands)
    deal = after(deal, ", ".join(["16", *(f"{bid}, {bid}" for bid in range(17, 29))]))
    while not deal.over:
        deal = play(deal, simple_move(view_of(deal, deal.to_move)))
    record, played = Record.of(deal), list(enumerate(deal.turns))[-24::4]
    advice = Advice(DECK[0], Reason.WINS_MORE_TRICKS, DECK[1], (10, 1))
    mistakes = [
        Mistake(at, seat, Phase.TRICKS, (at - played[0][0]) // 8 + 3, move, move, 0.9, 0.1, False, 2, advice)
        for at, (seat, move) in played
    ]
    past = PastDeal.of(ended(1)._replace(record=record, story=Story()))
    screens = ReviewScreens(past, reviewed()._replace(mistakes=tuple(mistakes)), SPOKEN, SEATED[0].id)
    yield from (
        screens.summary(),
        screens.trick(6),
        screens.moment(0, CallOdds(Bid(16), 0.5)),
        screens.moment(played[0][0]),
    )


def teaching():
    yield from (
        help_screen(),
        *(each(Options(wordiest_rules(), deals=50), just_ended=True) for each in (rules_screen, rules_in_brief)),
    )
    yield from (lesson_screen(step, SEATED[0], SPOKEN, slipped=True) for step in range(lesson.LAST_STEP + 1))


@cache
def event_stages():
    return [event for count in (24, 128) for event in stages(PEOPLE[:count], MOST_ROUNDS)]


def weekly_night():
    night = event_stages()[0]
    return replace(night, plan=night.plan._replace(name="ক" * 40), weekly=Weekly(700_000, 20, 30))


def events():
    config = ServerConfig(time_zone="America/Argentina/Buenos_Aires")
    yield calendar_page(Routine(ID, ID, "en", 700_000, 3, 700_000), config, [weekly_night()] * 25, 1, NOW)
    others = [ListedEvent(ID, "ক" * 40, NOW)] * EVENTS_LISTED
    for event in event_stages()[::3]:
        yield from (
            event_message(event, warning()),
            standings_screen(event, ID, 0, others, True, config.zone),
            event_editor.editor(event, config, NOW, "ক" * 80),
            organiser.panel(event),
        )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "screens",
    [
        options,
        tables,
        score_sheets,
        past_matches,
        moderation_screens,
        boards,
        reviews,
        reviews_of_a_long_auction,
        teaching,
        events,
    ],
)
def test_it_fits_with_its_pictures_and_without(screens, language):
    with speaking(language):
        sizes = [max(size_of(each), size_of(each.without_pictures())) for each in screens()]
    assert max(sizes) <= MOST_BYTES, sizes
