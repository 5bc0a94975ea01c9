"""The steps of `/29 learn`."""

from discord import ButtonStyle

from bot.engine import Phase, view_of
from bot.features.study import lesson
from bot.i18n import N_, _
from bot.people import Person, Preferences
from bot.ui import ids
from bot.ui.screen import Button, Screen, lines, row, rows, screen, small
from bot.ui.screens.moves import card_button
from bot.ui.screens.solo import solo_screen
from bot.ui.words import names
from bot.ui.words.cards import move_name, ranks_reminder, short_reminder
from bot.ui.words.deal import Narrator

# One for each of the learner's moves, in order.
_STEPS = (
    N_("Right! {partner}, opposite you, is your partner. Bid the points, out of 29, that you two will take: {move}."),
    N_("You are outbid. A bid that you make scores +1. One that fails costs 1, and gives the defenders 1. Bid {move}."),
    N_("You are the declarer. Lay a card face down to make its suit trump, in secret. Hide {move}."),
    N_("Everyone now has eight cards. You may not lead your hidden trump suit, so lead {move}."),
    N_("The nine beat your ace! You must follow the suit led if you can. You cannot win, so play {move}."),
    N_("You have no diamonds. Trump has no power until a player who cannot follow asks for it. Tap {move}."),
    N_("Now everyone knows, and any heart beats the other suits. Take this trick with {move}."),
    N_("You hold the king and queen of trump: the pair. It takes 4 off your target. Tap {move}."),
    N_("You need only 15 now. Draw out the opponents' trumps with the highest card, {move}."),
    N_("Your partner gave you a ten. With the jack gone, the nine is highest: lead {move}."),
    N_("Save a trump for the end, because the last trick is worth 1 extra point. Give up {move} now."),
    N_("You cannot follow, and trump is already up. Win the trick with {move}."),
    N_("You have 13 of 15. Take the last trick, and its extra point, with {move}."),
)


def lesson_screen(step: int, learner: Person, preferences: Preferences, slipped: bool = False) -> Screen:
    """`slipped` is for after a tap other than the one that was asked for."""
    heading = small(_("Lesson {step} of {steps}").format(step=step + 1, steps=lesson.LAST_STEP + 1))
    if step == 0:
        return _quiz(heading, preferences, slipped)
    back = Button(_("Back"), ids.LessonPageId("previous", step - 1))
    people = (learner, None, None, None)
    view = view_of(lesson.position(step), lesson.LEARNER)
    if step == lesson.LAST_STEP:
        say = Narrator(view, names.at_table(people), preferences.spoken_cards)
        done = _("You made it, by the last trick's point. That scores +1, and the first side to +6 wins the match.")
        return screen(
            lines(heading, small(say.contract(), say.last_trick()), f"### 🎉 {done}"),
            row(back, Button(_("Practice"), ids.FirstGameId("practice"), ButtonStyle.success)),
        )
    move = f"**{move_name(lesson.wanted(step), preferences.spoken_cards)}**"
    slip = _("That is allowed in a real game. For this lesson, tap {move}.").format(move=move) if slipped else None
    note = lines("📖 " + _(_STEPS[step - 1]).format(move=move, partner=names.at_table(people)[2]), slip and f"⚠️ {slip}")
    heading = lines(heading, small(short_reminder()) if view.phase is Phase.TRICKS else None)
    return solo_screen(
        view, people, preferences, lambda each: ids.LessonId(each, step), back, heading=heading, note=note
    )


def _quiz(heading: str, preferences: Preferences, slipped: bool) -> Screen:
    cards = [card_button(card, ids.LessonId(card, 0), ButtonStyle.primary, preferences) for card in lesson.QUIZ]
    return screen(
        lines(
            heading,
            _("Four play, in two sides. Each plays a card in turn, and the highest takes all four: a trick."),
            _("You play for the points in the tricks, and the cards rank in an odd order."),
            f"**{ranks_reminder()}**",
            "👉 " + (_("Not that one: look at the order again.") if slipped else _("Tap the highest of these cards.")),
        ),
        *rows(cards, 4),
    )
