"""`/29 learn`. Each button carries its step, so nothing is stored and a lesson outlives a restart."""

from bot.tables import lesson
from bot.ui.ids import UnknownButton
from bot.ui.request import Request
from bot.ui.screens.lesson import lesson_screen

from .routing import button, command


@command("learn")
async def learn(request: Request) -> None:
    await request.reply.private(lesson_screen(0, request.person, request.preferences))


@button("learn")
async def on_step(request: Request, action: str, step: int) -> None:
    if step >= lesson.LAST_STEP:
        raise UnknownButton
    right = action == str(lesson.wanted(step))
    await request.reply.show(lesson_screen(step + right, request.person, request.preferences, slipped=not right))
