"""The Privacy button: show, export or erase the sender's own data."""

from bot.features.privacy.use_cases import Privacy
from bot.ui.ids import PrivacyId, UnknownButton
from bot.ui.request import Answer, Aside, Request
from bot.ui.screens.privacy import erase_question, erased_screen, export_screen, privacy_screen

from .routing import Answers, button


async def show(request: Request, *, privacy: Privacy) -> Answer:
    return privacy_screen(await privacy.holdings(request), request.person.id, privacy.forget_after_days)


@button
async def on_privacy(request: Request, tap: PrivacyId, *, privacy: Privacy) -> Answers:
    if tap.user != request.person.id:
        raise UnknownButton
    match tap.action:
        case "show":
            yield await show(request, privacy=privacy)
        case "export":
            yield Aside(export_screen(*await privacy.export(request)))
        case "ask":
            yield erase_question(tap.user, at_a_table=await privacy.is_at_a_table(request))
        case "erase":
            await privacy.erase(request)
            try:
                yield erased_screen()
            finally:
                await privacy.scrub()
