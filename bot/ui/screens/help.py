"""The commands, by what a player wants to do."""

from bot.i18n import N_, _
from bot.ui.screen import Screen, lines, screen, small

# Each command's one description, which Discord's command menu shows too.
COMMANDS = {
    N_("I want to play"): {
        "play": N_("Practise at once, or choose another way to play."),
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
        "leave": N_("Leave the table. In a rated match that counts as a loss."),
    },
    N_("I want to see how I am doing"): {
        "leaderboard": N_("See this server's best players and partnerships."),
        "stats": N_("See a player's record and rating."),
        "history": N_("Look back at past matches, and review or save a deal."),
    },
    N_("I want to change something"): {
        "settings": N_("Choose your language, deck and pings, or see what is stored about you."),
    },
}
STAFF_COMMANDS = {
    "config": N_("Set this server's rules, clock, channels and language (Manage Server)."),
    "event": N_("Run a game night, or export results (Manage Events)."),
    "mod": N_("Remove a player, end or annul a match, or mend a rating (moderators)."),
}
_OTHERS = {
    "": N_("Play Twenty-Nine, the partnership card game."),
    "event export": N_("Get results as a spreadsheet (Manage Events)."),
    "event create": N_("Set up a game night that runs by itself (Manage Events)."),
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
        _("The rest is under a table's Menu: ending it, showing it again, and checking the shuffle."),
        small(*(f"`/29{name}` {_(text)}" for name, text in STAFF_COMMANDS.items())),
    )
