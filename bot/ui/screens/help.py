"""The commands, by what a player wants to do."""

from bot.i18n import N_, _
from bot.ui.screen import Screen, lines, screen, small

# Each command's one description, which Discord's command menu shows too.
COMMANDS = {
    N_("I want to play"): {
        "start": N_("Open a table here. Computers take the empty seats."),
        "daily": N_("Play today's four deals, the same for the whole server."),
    },
    N_("I am new to the game"): {
        "learn": N_("Learn by playing one guided deal, in about three minutes."),
        "rules": N_("Read the rules, as this table plays them."),
        "help": N_("See what the bot can do."),
    },
    N_("I am at a table"): {
        "hand": N_("Show your cards, only to you."),
        "tables": N_("List your open tables, with those waiting for you first."),
        "table": N_("Bring the table down to the bottom of the channel."),
        "leave": N_("Leave the table. In a rated match that counts as a loss."),
        "end": N_("Ask to end the table. A moderator ends it at once."),
    },
    N_("I want to see how I am doing"): {
        "leaderboard": N_("See this server's best players and partnerships."),
        "stats": N_("See a player's record and rating."),
        "history": N_("Look back at past matches, and review or save a deal."),
    },
    N_("I want to check the shuffle"): {
        "verify": N_("Check that a finished deal was shuffled as promised."),
        "cut": N_("Mix a word of your own into the next shuffle."),
    },
    N_("I want to change something"): {
        "settings": N_("Choose your deck, your pings, and the taps that you are spared."),
        "language": N_("Choose the language of your private messages."),
        "privacy": N_("See, export or erase what is stored about you."),
        "season": N_("Start a new season of ratings (Manage Server)."),
    },
}
STAFF_COMMANDS = {
    "config": N_("Set this server's rules, clock, channels and language (Manage Server)."),
    "event": N_("Run a game night, or see its standings."),
    "mod": N_("Remove a player, end or annul a match, or mend a rating (moderators)."),
}
_OTHERS = {
    "": N_("Play Twenty-Nine, the partnership card game."),
    "event export": N_("Get results as a spreadsheet (Manage Events)."),
    "event create": N_("Set up a game night that runs by itself (Manage Events)."),
    "event standings": N_("See the standings of this event and of past ones."),
    "mod remove": N_("Remove a player from this channel's table."),
    "mod end": N_("End this channel's table with no result."),
    "mod annul": N_("Take back a match's changes to ratings and statistics."),
    "mod reset": N_("Reset a member's rating for this season."),
    "mod hide": N_("Take a member off the leaderboards."),
    "mod unhide": N_("Put a member back on the leaderboards."),
    "mod log": N_("See what moderators have done, and why."),
}
DESCRIPTIONS = (
    {name: text for commands in COMMANDS.values() for name, text in commands.items()} | STAFF_COMMANDS | _OTHERS
)


def help_screen() -> Screen:
    return screen(
        "### " + _("Twenty-Nine"),
        *(
            lines(f"**{_(wish)}**", *(f"`/29 {name}` {_(text)}" for name, text in commands.items()))
            for wish, commands in COMMANDS.items()
        ),
        small(*(f"`/29{name}` {_(text)}" for name, text in STAFF_COMMANDS.items())),
    )
