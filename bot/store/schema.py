"""Every table, for both databases. A new database is made from this, and an older one is migrated to equal it.

A column that holds a person's id is called `user_id` or `partner_id`, and is indexed: that is how erasing finds it.
Whatever belongs to a server hangs from `servers` by `_belongs_to`, so that it is deleted with the server.
"""

from functools import partial

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    Dialect,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Identity,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TextClause,
    TypeDecorator,
    UniqueConstraint,
    text,
)

METADATA = MetaData()

WHOLE = BigInteger().with_variant(Integer(), "sqlite")  # 64 bits in both; SQLite counts up only a key of this name


class Flag(TypeDecorator[int]):
    """A truth, stored and read back as 0 or 1. So a condition compares it: `made == 1`."""

    impl = WHOLE
    cache_ok = True

    def process_bind_param(self, value: int | None, _dialect: Dialect) -> int | None:
        return None if value is None else int(value)


_required = partial(Column, nullable=False)
_key = partial(Column, primary_key=True, autoincrement=False)
_belongs_to = partial(ForeignKey, ondelete="CASCADE")
_ZERO = text("0")


def _serial_id() -> Column[int]:
    return Column("id", WHOLE, Identity(), primary_key=True)


def _partial_index(name: str, column: str, where: TextClause, *, unique: bool = False) -> Index:
    return Index(name, column, unique=unique, sqlite_where=where, postgresql_where=where)


# The bot, its servers and their people

FACTS = Table(  # single values that the bot keeps about itself
    "facts",
    METADATA,
    _key("name", Text),
    _required("value", Text),
    sqlite_with_rowid=False,
)

SERVERS = Table(  # a DM or a group DM has a row too, under its channel's id
    "servers",
    METADATA,
    _key("guild_id", WHOLE),
    _required("config", Text, server_default="{}"),
    Column("removed_at", Double),  # when the bot was removed; the server's data is deleted some days later
    _required("commands_only", Flag, server_default=_ZERO),  # it has the commands and no bot user, and is kept
    Column("used_at", Double),  # where the bot is no member, no event says that a place is gone, so disuse does
    Column("called_at", Double),  # when its players were last told that someone is looking
    Column("welcomed_at", Double),  # when the bot joined, if it has greeted the server since
)

PREFERENCES = Table(
    "preferences",
    METADATA,
    _key("user_id", WHOLE),
    _required("chosen", Text),
    _required("calls", Flag, server_default=_ZERO),  # as in `chosen`, for finding those who want to be called
)

LAST_OPTIONS = Table(
    "last_options",
    METADATA,
    _key("user_id", WHOLE),
    _key("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _key("game", Text),  # 'lobby' or 'practice'
    _required("chosen", Text),  # those that differ from the server's
    _required("chosen_at", Double),
    Index("last_options_of_server", "guild_id"),
)

PEOPLE = Table(  # names are kept because looking members up would need a privileged intent
    "people",
    METADATA,
    _key("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _key("user_id", WHOLE),
    _required("name", Text),
    _required("username", Text),
    Index("names_of_player", "user_id"),
    sqlite_with_rowid=False,
)

ERASURES = Table(  # who has erased their data, for erasing them again after a restore
    "erasures",
    METADATA,
    _key("mark", Text),  # a keyed hash of the person's id
    _required("erased_at", Double),
    _required("secret", Text),  # the key, which goes with the note when a restore takes it to another database
)

# Tables and their deals

TABLES = Table(
    "tables",
    METADATA,
    _serial_id(),
    _required("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _required("channel_id", WHOLE),  # where it was opened
    # 'ended' lasts until the last message has been drawn; 'broken' could not be loaded and is kept for inspection.
    _required("status", Text, CheckConstraint("status IN ('open', 'ended', 'closed', 'broken')")),
    _required("options", Text),
    Column("state", Text),  # seats, score and votes; dropped on closing, since it names people
    Column("deadline", Double),  # a column, so that one statement gives back the time spent down
    _required("saved_at", Double),
    _required("shown_in", WHOLE, server_default=_ZERO),  # the server that decides its shard, or 0 outside any
    _required("owner", Text, server_default=""),  # the run of the process that last had it
    Column("to_forget", Text),  # the ids, with spaces between, of those erased while it named them
    Column("unused_seal", Text),  # published for a deal that was never dealt
    _required("moves", Text, server_default=""),  # the present deal's move log, here so that a move changes one row
    _partial_index("tables_to_restore", "status", text("status != 'closed'")),
    _partial_index("tables_that_must_forget", "id", text("to_forget IS NOT NULL")),
    Index("tables_of_server", "guild_id", "channel_id"),
    Index("tables_in_order", "guild_id", "id"),
    sqlite_autoincrement=True,  # an id is never reused, because old buttons carry it
)

TABLE_SEATS = Table(  # everyone whom a table's state names, for as long as it has a state
    "seats",
    METADATA,
    _key("table_id", WHOLE, _belongs_to("tables.id")),
    _key("user_id", WHOLE),
    Column("seat", WHOLE),  # NULL for someone who is invited, is waiting or has left
    Index("seats_of_player", "user_id"),
    sqlite_with_rowid=False,
)

DISPLAYS = Table(  # each shows one table to everyone in one channel, until the table is closed
    "displays",
    METADATA,
    _key("table_id", WHOLE, _belongs_to("tables.id")),
    _key("channel_id", WHOLE),
    _required("guild_id", WHOLE),  # 0 outside any server
    _required("tokens_only", Flag),  # the bot is no member there
    Column("message_id", WHOLE),
    Column("ping_id", WHOLE),
)

WAITING_LINES = Table(  # those who were waiting for a seat when a table ended, for its rematch
    "waiting_lines",
    METADATA,
    _key("user_id", WHOLE),
    _key("table_id", WHOLE, _belongs_to("tables.id")),
    _required("place", WHOLE),
    Index("line_of_table", "table_id"),
)

DEALS = Table(
    "deals",
    METADATA,
    _key("table_id", WHOLE, _belongs_to("tables.id")),
    _key("number", WHOLE),  # from 1
    _required("rules", Text),
    _required("dealer", WHOLE),
    _required("hands", Text),  # 32 cards with spaces between, seat 0's eight first
    _required("seed", Text),
    _required("salt", Text),
    # The rest is set when the deal ends. Until then the row is secret.
    _required("moves", Text, server_default=""),  # the move log, with commas between
    Column("ended_at", Double),
    Column("score_0", WHOLE),  # the match score after the deal
    Column("score_1", WHOLE),
    Column("declarer", WHOLE),
    Column("bid", WHOLE),  # NULL for a single hand
    Column("made", Flag),  # NULL for a void deal
    Column("pair", WHOLE),
    _required("story", Text, server_default="[]"),  # which moves computers made for people
)

DEAL_SEATS = Table(  # who played an ended deal; a seat with no row was a computer's, or its player has been erased
    "deal_seats",
    METADATA,
    _key("table_id", WHOLE),
    _key("number", WHOLE),
    _key("seat", WHOLE),
    _required("user_id", WHOLE),
    ForeignKeyConstraint(["table_id", "number"], ["deals.table_id", "deals.number"], ondelete="CASCADE"),
    Index("deals_of_player", "user_id", "table_id"),
    sqlite_with_rowid=False,
)

# Results. The totals are kept up to date as each match is recorded, so that no page has to add up a server's past.

MATCHES = Table(
    "matches",
    METADATA,
    _key("table_id", WHOLE, _belongs_to("tables.id")),  # so a match can count only once
    _required("guild_id", WHOLE),
    _required("ended_at", Double),
    _required("rated", Flag),
    _required("level", Text),
    Column("winners", WHOLE),  # NULL where neither side won
    _required("score_0", WHOLE),
    _required("score_1", WHOLE),
    _required("ended_early", Flag),
    _required("annulled", Flag, server_default=_ZERO),
)

MATCH_PLAYERS = Table(
    "match_players",
    METADATA,
    _key("table_id", WHOLE, _belongs_to("matches.table_id")),
    _key("user_id", WHOLE),
    _required("seat", WHOLE),
    _required("walked_out", Flag),
    Column("won", Flag),  # NULL where the match did not count for them
    Index("matches_of_player", "user_id", "table_id"),
    sqlite_with_rowid=False,
)

ANNULLED_RESULTS = Table(  # what an annulled match had counted as, so that it can be restored
    "annulled_results",
    METADATA,
    _key("user_id", WHOLE),
    _key("table_id", WHOLE, _belongs_to("matches.table_id")),
    _required("won", Flag),
    Column("season_id", WHOLE),  # NULL if it was unrated
    Column("gain", WHOLE),  # these two are NULL too once the player's rating has been reset
    Column("sigma_change", Double),
    Index("annulled_results_of_match", "table_id"),
)

SEASONS = Table(
    "seasons",
    METADATA,
    _serial_id(),
    _required("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _required("number", WHOLE),  # from 1; the highest is being played, and one below 0 holds a retired span
    _required("began_at", Double),
    UniqueConstraint("guild_id", "number"),
)

SEASON_CHAMPIONS = Table(
    "season_champions",
    METADATA,
    _key("user_id", WHOLE),
    _key("season_id", WHOLE, _belongs_to("seasons.id")),
    Index("champions_of_season", "season_id"),
)

RATINGS = Table(
    "ratings",
    METADATA,
    _key("user_id", WHOLE),
    _key("season_id", WHOLE, _belongs_to("seasons.id")),
    _required("mu", Double),
    _required("sigma", Double),
    _required("matches", WHOLE),
    Index("ratings_of_season", "season_id"),
    sqlite_with_rowid=False,
)

RATING_CHANGES = Table(
    "rating_changes",
    METADATA,
    _key("user_id", WHOLE),
    _key("season_id", WHOLE),
    _key("nth", WHOLE),  # of the player's rated matches that season
    _required("table_id", WHOLE, _belongs_to("matches.table_id")),
    _required("old_rating", WHOLE),
    _required("new_rating", WHOLE),
    _required("sigma_change", Double, server_default=_ZERO),
    Index("rating_changes_of_match", "table_id"),
    sqlite_with_rowid=False,
)

SPANS = Table(  # what a leaderboard covers: a whole season, or its latest month or week
    "spans",
    METADATA,
    _serial_id(),
    _required("season_id", WHOLE, _belongs_to("seasons.id")),
    _required("period", Text, CheckConstraint("period IN ('all', 'month', 'week')")),
    _required("since", Double),
    UniqueConstraint("season_id", "period"),
)

STANDINGS = Table(
    "standings",
    METADATA,
    _key("user_id", WHOLE),
    _key("span_id", WHOLE, _belongs_to("spans.id")),
    _required("wins", WHOLE),
    _required("losses", WHOLE),
    _required("gain", WHOLE),  # of rating; all start level, so over a season this orders them by rating
    Index("standings_by_gain", "span_id", text("gain DESC"), "user_id"),
    Index("standings_by_wins", "span_id", text("wins DESC"), "losses", "user_id"),
    sqlite_with_rowid=False,
)

PARTNERSHIPS = Table(  # a partner who has been erased has a random number below 0 for an id
    "partnerships",
    METADATA,
    _key("user_id", WHOLE),
    _key("span_id", WHOLE, _belongs_to("spans.id")),
    _key("partner_id", WHOLE, CheckConstraint("partner_id > user_id")),
    _required("wins", WHOLE),
    _required("losses", WHOLE),
    Index("partnerships_of_partner", "partner_id", "span_id", "wins", "losses"),
    Index("partnerships_by_wins", "span_id", text("wins DESC"), "losses", "user_id", "partner_id"),
    sqlite_with_rowid=False,
)

# How many partnerships have each record. They can far outnumber players, and are too many to count for every page.
PARTNERSHIP_TIERS = Table(
    "partnership_tiers",
    METADATA,
    _key("span_id", WHOLE, _belongs_to("spans.id")),
    _key("wins", WHOLE),
    _key("losses", WHOLE),
    _required("size", WHOLE),
    sqlite_with_rowid=False,
)

_ENTER_TIER = (
    "INSERT INTO partnership_tiers (span_id, wins, losses, size) VALUES (new.span_id, new.wins, new.losses, 1) "
    "ON CONFLICT (span_id, wins, losses) DO UPDATE SET size = partnership_tiers.size + 1;"
)
_LEAVE_TIER = (
    "UPDATE partnership_tiers SET size = size - 1 "
    "WHERE span_id = old.span_id AND wins = old.wins AND losses = old.losses;"
)
TRIGGERS = {  # they keep the tiers true however a partnership goes: erased, annulled, or with its server
    "sqlite": (
        f"CREATE TRIGGER partnership_added AFTER INSERT ON partnerships BEGIN {_ENTER_TIER} END",
        f"CREATE TRIGGER partnership_moved AFTER UPDATE ON partnerships BEGIN {_LEAVE_TIER} {_ENTER_TIER} END",
        f"CREATE TRIGGER partnership_removed AFTER DELETE ON partnerships BEGIN {_LEAVE_TIER} END",
    ),
    "postgresql": (
        (
            "CREATE FUNCTION count_tiers() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN "
            f"IF TG_OP != 'INSERT' THEN {_LEAVE_TIER} END IF; IF TG_OP != 'DELETE' THEN {_ENTER_TIER} END IF; "
            "RETURN NULL; END $$"
        ),
        (
            "CREATE TRIGGER partnership_changed AFTER INSERT OR UPDATE OR DELETE ON partnerships "
            "FOR EACH ROW EXECUTE FUNCTION count_tiers()"
        ),
    ),
}

CAREERS = Table(  # careers and contracts cover every season, and unrated matches too
    "careers",
    METADATA,
    _key("user_id", WHOLE),
    _key("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _required("wins", WHOLE, server_default=_ZERO),
    _required("losses", WHOLE, server_default=_ZERO),
    _required("streak", WHOLE, server_default=_ZERO),  # wins in a row
    _required("best_streak", WHOLE, server_default=_ZERO),
    _required("defended", WHOLE, server_default=_ZERO),
    _required("broken", WHOLE, server_default=_ZERO),
    _required("pairs", WHOLE, server_default=_ZERO),
    Index("careers_of_server", "guild_id"),
    sqlite_with_rowid=False,
)

CONTRACTS = Table(
    "contracts",
    METADATA,
    _key("user_id", WHOLE),
    _key("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _key("bid", WHOLE),  # 0 for a single hand
    _required("declared", WHOLE),
    _required("made", WHOLE),
    Index("contracts_of_server", "guild_id"),
    sqlite_with_rowid=False,
)

# Moderation

UNLISTED = Table(  # those whom the leaderboards leave out; their results are kept
    "unlisted",
    METADATA,
    _key("user_id", WHOLE),
    _key("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _key("why", Text),  # 'hidden' by a moderator, or 'departed' from the server
    Index("unlisted_in_server", "guild_id"),
)

MODERATION = Table(
    "moderation",
    METADATA,
    _serial_id(),
    _required("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _required("action", Text),
    Column("user_id", WHOLE),  # the member whom it was done to
    Column("table_id", WHOLE),
    _required("reason", Text),
    _required("asked_at", Double),
    Column("done_at", Double),  # NULL until it is confirmed
    Column("at_event", Text),  # the event's name, round and table, and an organiser's ruling
    Index("moderation_in_server", "guild_id", "id"),
    Index("moderation_of_member", "user_id"),
    sqlite_autoincrement=True,
)

MODERATORS = Table(  # apart, so that a moderator who erases their data leaves the record of what was done
    "moderators",
    METADATA,
    _key("user_id", WHOLE),
    _key("moderation_id", WHOLE, _belongs_to("moderation.id")),
    Index("moderator_of_action", "moderation_id"),
)

# The daily deals

DAILY_DAYS = Table(
    "daily_days",
    METADATA,
    _key("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _key("day", WHOLE),  # the date's ordinal
    _required("secret", Text),  # gives the cards and the computers' dice; it is never shown
    _required("rules", Text),
    _required("ends_at", Double, server_default=_ZERO),  # midnight in the zone that the server had as the day began
    sqlite_with_rowid=False,
)

DAILY_TRIES = Table(  # one try at one deal; until its day is over, its moves are shown to nobody but its player
    "daily_tries",
    METADATA,
    _serial_id(),
    _required("guild_id", WHOLE),
    _required("day", WHOLE),
    _required("user_id", WHOLE),  # 0 for the expert, whose result is par
    _required("number", WHOLE),  # from 1
    _required("moves", Text),
    # These are set when the deal ends.
    Column("score", WHOLE),  # the player's side's game points, less the other side's
    Column("points", WHOLE),  # the card points that the player's side took
    UniqueConstraint("guild_id", "day", "user_id", "number"),
    ForeignKeyConstraint(["guild_id", "day"], ["daily_days.guild_id", "daily_days.day"], ondelete="CASCADE"),
    Index("tries_of_player", "user_id"),
    sqlite_autoincrement=True,
)

DAILY_MARKS = Table(  # that someone has begun a day's deals; it names nobody, so it outlives their erasure
    "daily_marks",
    METADATA,
    _key("guild_id", WHOLE),
    _key("day", WHOLE),
    _key("mark", Text),
    ForeignKeyConstraint(["guild_id", "day"], ["daily_days.guild_id", "daily_days.day"], ondelete="CASCADE"),
)

DAILY_REMINDERS = Table(  # a person has one at most
    "daily_reminders",
    METADATA,
    _key("user_id", WHOLE),
    _key("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _required("shown_in", WHOLE),  # the server that decides its shard, or 0 outside any
    _required("channel_id", WHOLE),
    _required("language", Text),
    _required("due_at", Double),
    Index("reminders_of_server", "guild_id"),
    Index("reminders_in_order", "due_at"),
)

ROUTINES = Table(  # what a server has done by the calendar: see `features/routines/routine.py`
    "routines",
    METADATA,
    _key("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _required("channel_id", WHOLE),
    _required("language", Text),
    Column("morning_day", WHOLE),
    Column("season_months", WHOLE),
    _required("season_day", WHOLE),
    Column("podium_owed", WHOLE),
)

# Events

EVENTS = Table(
    "events",
    METADATA,
    _serial_id(),
    _required("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _required("channel_id", WHOLE),
    _required("name", Text),
    _required("created_at", Double),
    _required("starts_at", Double),
    Column("finished_at", Double),  # NULL unless it was played to its end
    # 'ended' lasts until the end has been shown and announced.
    _required("status", Text, CheckConstraint("status IN ('draft', 'open', 'ended', 'closed')")),
    _required("state", Text),  # the plan, rounds and results, which know entrants by number alone
    _required("secret", Text, server_default=""),  # gives the present round's duplicate deals, and is never shown
    Column("message_id", WHOLE),
    _partial_index("one_event_a_channel", "channel_id", text("status = 'open'"), unique=True),
    Index("events_of_server", "guild_id", "id"),
    sqlite_autoincrement=True,
)

EVENT_ENTRANTS = Table(
    "event_entrants",
    METADATA,
    _key("event_id", WHOLE, _belongs_to("events.id")),
    _key("number", WHOLE),
    _required("user_id", WHOLE),
    _required("points", WHOLE, server_default=_ZERO),  # in the league
    _required("won", Flag, server_default=_ZERO),
    Index("events_of_player", "user_id"),
)

EVENT_INVITATIONS = Table(  # an entrant, by number, has asked a member to be their partner
    "event_invitations",
    METADATA,
    _key("event_id", WHOLE, _belongs_to("events.id")),
    _key("number", WHOLE),
    _key("user_id", WHOLE),
    Index("event_invitations_of_player", "user_id"),
)

EVENT_TABLES = Table(
    "event_tables",
    METADATA,
    _key("table_id", WHOLE, _belongs_to("tables.id")),
    _required("event_id", WHOLE, _belongs_to("events.id")),
    _required("round", WHOLE),
    _required("number", WHOLE),
    _required("closes_at", Double),
    _required("sealed", Flag),  # its deals stay secret, since other tables are still to play them
    Column("report", Text),
    UniqueConstraint("event_id", "round", "number"),
)

CHAMPIONS = Table(  # whom the bot has given which role
    "champions",
    METADATA,
    _key("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _key("user_id", WHOLE),
    _key("role_id", WHOLE),
    Index("champions_of_player", "user_id"),
)

# Play now

POOL = Table(  # those who are waiting for a game
    "pool",
    METADATA,
    _key("user_id", WHOLE),
    _required("guild_id", WHOLE, _belongs_to("servers.guild_id")),
    _required("shown_in", WHOLE),  # the server that decides which process matches them, or 0 outside any
    _required("channel_id", WHOLE),
    _required("own_dm", Flag),
    _required("language", Text),
    Column("preset", Text),  # NULL for any
    Column("partner_id", WHOLE),
    _required("since", Double),
    _required("tapped_at", Double),
    Index("pool_by_partner", "partner_id"),
    Index("pool_of_server", "guild_id"),
)

POOL_SEATS = Table(  # whom the pool has seated where
    "pool_seats",
    METADATA,
    _key("user_id", WHOLE),
    _key("table_id", WHOLE, _belongs_to("tables.id")),
    _required("seat", WHOLE),
    Column("abandoned_at", Double),
    Index("pool_seats_of_table", "table_id"),
)

# A mark is a keyed hash of a person's id, so that erasing their data lifts no block or bar.
POOL_BLOCKS = Table("pool_blocks", METADATA, _key("user_id", WHOLE), _key("mark", Text))
POOL_BARS = Table("pool_bars", METADATA, _key("mark", Text))
