"""`/29 learn`, `/29 rules` and `/29 help`. A lesson's buttons carry its step, so nothing is stored."""

from bot.study import lesson
from bot.tables.registry import Tables
from bot.ui.ids import LessonId, UnknownButton
from bot.ui.request import Answer, Request
from bot.ui.screens.help import help_screen
from bot.ui.screens.lesson import lesson_screen
from bot.ui.screens.rules import rules_screen

from .routing import button, command


@command("learn")
async def learn(request: Request) -> Answer:
    return lesson_screen(0, request.person, request.preferences)


@button
async def on_step(request: Request, tap: LessonId) -> Answer:
    if tap.step >= lesson.LAST_STEP:
        raise UnknownButton
    right = tap.action == lesson.wanted(tap.step)
    return lesson_screen(tap.step + right, request.person, request.preferences, slipped=not right)


@command("rules")
async def rules(request: Request, *, tables: Tables) -> Answer:
    live = tables.at(request.place)
    return (
        rules_screen(live.table.options.rules, live.table.options.goal) if live else rules_screen(request.config.rules)
    )


@command("help")
async def show_help(_request: Request) -> Answer:
    return help_screen()
