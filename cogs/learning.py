"""`/29 learn`, `/29 rules` and `/29 help`. A lesson's buttons carry its step, so nothing is stored."""

from bot.features.play.opening import Opening
from bot.features.study import lesson
from bot.tables.spec import Options
from bot.ui.ids import LessonId, LessonPageId, MenuId, RulesId, UnknownButton
from bot.ui.request import Answer, Request
from bot.ui.screens.help import help_screen
from bot.ui.screens.lesson import lesson_screen
from bot.ui.screens.rules import rules_in_brief, rules_screen

from .routing import button, command


@command("learn")
async def learn(request: Request) -> Answer:
    return lesson_screen(0, request.person, request.preferences)


@button
async def on_step(request: Request, tap: LessonId) -> Answer:
    if tap.step >= lesson.LAST_STEP:
        raise UnknownButton
    right = request.move(tap.action) == lesson.wanted(tap.step)
    return lesson_screen(tap.step + right, request.person, request.preferences, slipped=not right)


@button
async def go_back(request: Request, tap: LessonPageId) -> Answer:
    return lesson_screen(min(tap.step, lesson.LAST_STEP), request.person, request.preferences)


@command("rules")
async def rules(request: Request, *, opening: Opening) -> Answer:
    return await _rules(request, opening, None)


@button(actions=("rules",))
async def rules_from_menu(request: Request, tap: MenuId, *, opening: Opening) -> Answer:
    return await _rules(request, opening, tap.table)


@button
async def all_the_rules(request: Request, tap: RulesId, *, opening: Opening) -> Answer:
    return await _rules(request, opening, tap.table or None, whole=True)


@command("help")
async def show_help(_request: Request) -> Answer:
    return help_screen()


async def _rules(request: Request, opening: Opening, table_id: int | None, *, whole: bool = False) -> Answer:
    table = opening.view_if_open(request, table_id)
    recent = None if table else await opening.recent_options(request)
    chosen, just_ended = table.options if table else recent or Options(request.config.rules), recent is not None
    if whole:
        return rules_screen(chosen, just_ended=just_ended)
    return rules_in_brief(chosen, table.id if table else 0, just_ended=just_ended)
