"""The ways into a private match against computers, its options and its ladder."""

from dataclasses import replace

from bot.engine import STANDARD
from bot.features.play.opening import Opening
from bot.features.play.practice import Practice
from bot.features.play.remembered import Game, usual_options
from bot.ui.ids import FirstGameId, PanelId, PracticeId, PrivateRematchId
from bot.ui.request import Answer, Aside, Request, ShowHand
from bot.ui.screens import panels
from bot.ui.screens.ladder import ladder_screen
from bot.ui.screens.rules_editor import FIRST_PAGE

from .options import change_of, page_after
from .routing import button

_FIRST_GAME_DEALS = 3


@button(actions=("practice",))
async def play(request: Request, tap: PanelId, *, practice: Practice) -> Answer:
    return ShowHand(await practice.play(request, await practice.options(request)))


@button
async def after_the_lesson(request: Request, tap: FirstGameId, *, practice: Practice) -> Answer:
    """The game that the lesson taught, and never a rated one."""
    usual = usual_options(request.config, Game.PRACTICE)
    return ShowHand(
        await practice.play(request, replace(usual, rules=STANDARD, deals=_FIRST_GAME_DEALS, show_points=True))
    )


@button
async def rematch(request: Request, tap: PrivateRematchId, *, opening: Opening, practice: Practice) -> Answer:
    last = await opening.last_match(request, tap.table, anywhere=True)
    return ShowHand(await practice.play(request, last.options))


@button(actions=("start",))
async def start_afresh(request: Request, tap: PracticeId, *, practice: Practice) -> Answer:
    return ShowHand(await practice.start_afresh(request))


@button(actions=("ladder",))
async def show_ladder(request: Request, tap: PracticeId, *, practice: Practice) -> Answer:
    replaces = practice.in_progress(request, rated=False) is not None
    shown = ladder_screen(await practice.standing(request), replaces=replaces)
    return Aside(shown) if tap.at_table else shown


@button(actions=("climb",))
async def climb(request: Request, tap: PracticeId, *, practice: Practice) -> Answer:
    return ShowHand(await practice.climb(request))


@button
async def on_option(request: Request, tap: PracticeId, *, practice: Practice) -> Answer:
    opens = tap.action in ("options", FIRST_PAGE)
    chosen = await (practice.options(request) if opens else practice.choose(request, change_of(request, tap.action)))
    replaces = practice.in_progress(request, rated=False) is not None
    shown = panels.practice_options(chosen, page_after(request, tap.action), replaces=replaces)
    return Aside(shown) if tap.at_table else shown
