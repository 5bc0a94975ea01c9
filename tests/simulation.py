"""The real bot on a simulated Discord, with members who see and tap only what real ones could."""

from contextlib import asynccontextmanager
from pathlib import Path

import discord
import simcord
from simcord import actors

from bot.app import create_bot
from bot.settings import Settings
from bot.tables.displays import Place
from bot.tables.values import Stage
from bot.ui.screens.help import STAFF_COMMANDS
from bot.ui.words.house_rules import CARDS, TOPICS, USUAL_PRESETS, WORDINGS
from standin.controls import controls_in, find, flattened, moves_among
from standin.messages import MOST_BYTES, size_of
from standin.players import modest
from standin.simcord_party import SimcordParty, answered
from tests.sql import sql

BUTTON, MENU, TEXT, GALLERY = 2, 3, 10, 12


def components(message, *kinds):
    return [each for each in flattened(message.components) if each["type"] in kinds]


def text(message):
    return "\n".join([message.content, *(each["content"] for each in components(message, TEXT))]).strip()


def action_of(component):
    return component["custom_id"].rpartition(":")[2]


def actions(message):
    """The actions of the buttons that can be tapped."""
    return [action_of(button) for button in components(message, BUTTON) if not button.get("disabled")]


def id_of(message, action):
    (found,) = (each["custom_id"] for each in components(message, BUTTON, MENU, 5, 6, 8) if action_of(each) == action)
    return found


def control_of(message, action):
    control = find(controls_in(message.components), action)
    assert control, f"{action} is not among {actions(message)}"
    return control


def moves(message):
    """The moves on offer, as buttons or in the menu of bids."""
    controls = controls_in(message.components) if message else ()
    return list(moves_among(each for each in controls if ":turn:" in each.custom_id))


def described(message):
    """The text, and what a screen reader says of the pictures."""
    return "\n".join([text(message), *(each["items"][0]["description"] for each in components(message, GALLERY))])


def answer(result):
    """The text of an interaction's private answer."""
    assert result.response.ephemeral
    return text(result.response)


class Server:
    """One server with one channel, and five members of whom none has any special permission."""

    def __init__(self, env, path, guild=None, **settings):
        self.env, self.path, self.settings = env, path, settings
        self.reopened = 0  # times that a member had to ask for a current hand
        self.guild = guild or env.create_guild("Club")
        self.channel = self.guild.create_text_channel("cards")
        self.people = [self.member(name) for name in ("asha", "bilal", "chitra", "dev", "esha")]
        self.host, self.bystander = self.people[0], self.people[4]

    @classmethod
    @asynccontextmanager
    async def running(cls, path, **settings):
        env = simcord.Env(cls.bot_for(path, **settings))
        await env.start()
        try:
            guild = env.create_guild("Club")
            await env.settle()  # with no channel yet, so that there is no welcome in it
            server = cls(env, path, guild, **settings)
            await env.settle()
            yield server
        finally:
            await env.bot.close()
            await env.shutdown()
        env.raise_errors()
        messages = (each.json for each in env.http_requests if each.json and "/applications/" not in each.path)
        assert [each for each in messages if size_of(each) > MOST_BYTES] == []

    @staticmethod
    def bot_for(path, **settings):
        where = "database_path" if isinstance(path, Path) else "database_url"
        return create_bot(Settings(**{where: path, "pace_seconds": 0, "think_ms": 1, **settings}))

    def member(self, name, nick=None, **permissions):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        return self.guild.add_member(self.env.create_user(name), nick=nick, roles=roles)

    async def restart(self, down=0, **settings):
        """Stop cleanly, stay down for some seconds, and start a new bot on the same database."""
        await self.env.settle()
        await self.env.bot.close()
        self.env.backend.advance_clock(down)
        await self.env.restart_bot(self.bot_for(self.path, **{**self.settings, **settings}))

    def party(self, people=1):
        """The host and the next few members, as the players at the channel's table."""
        return SimcordParty(self.env, self.channel, [self.host, *self.people[1:people]])

    # What members see

    def messages(self, viewer=None):
        return self.party().seen_by(viewer)

    def table(self):
        """The newest public message that is not a ping."""
        return next(each for each in reversed(self.messages()) if not each.ephemeral and not each.content)

    def pings(self):
        return [each for each in self.messages() if each.content]

    def hand(self, member):
        """The member's newest private message that shows a hand."""
        private = (each for each in reversed(self.messages(member)) if each.ephemeral)
        return next((each for each in private if "J (3) 9 (2)" in text(each) or ":turn:" in str(each.components)), None)

    # What members do

    async def command(self, member, name, /, **options):
        """Named as in `@command`. The server shows its staff commands to whoever tries one, so the bot must check."""
        if (staff := name.split()[0]) not in STAFF_COMMANDS:
            return await self.party().command(member, f"/29 {name}", **options)
        (shown,) = (each for each in self.env.backend.commands[None].values() if each["name"] == f"29{staff}")
        self.guild.set_command_permissions(int(shown["id"]), {member: True})
        return await self.party().command(member, f"/29{name}", **options)

    async def menu(self, member, action):
        """Tap this in the Menu of the channel's table."""
        return await self.party().from_menu(member, action)

    async def privacy(self, member):
        return await self.tap(member, "privacy", (await self.command(member, "settings")).response)

    async def fill_in(self, member, opened, *typed):
        """Send the form that a tap has opened."""
        return answered(await member.submit_modal(opened, {str(n): str(each) for n, each in enumerate(typed) if each}))

    async def cut(self, member, word):
        return await self.fill_in(member, await self.menu(member, "cut"), word)

    async def verify(self, member, seal="", deal=""):
        history = (await self.command(member, "history")).response
        return await self.fill_in(member, await self.tap(member, "verify", history), seal, deal)

    async def all_rules(self, member):
        return await self.tap(member, "all", (await self.command(member, "rules")).response)

    async def new_season(self, manager):
        return await self.tap(manager, "season", (await self.command(manager, "config")).response)

    async def from_panel(self, member, action):
        return await self.tap(member, action, (await self.command(member, "play")).response)

    async def end_as_moderator(self, moderator=None):
        moderator = moderator or self.member("mod", manage_messages=True)
        return await self.tap(moderator, "confirm", (await self.command(moderator, "mod end", reason="x")).response)

    async def tap(self, member, action, message=None):
        """A bid that has no button is picked from its menu, and a move that asks for a second tap gets it."""
        message = message or self.table()
        return await self.party().tap_and_confirm(member, message, control_of(message, action))

    async def tap_once(self, member, action, message):
        return await self.party().tap(member, message, control_of(message, action))

    async def pick(self, member, message, action, *values):
        return answered(await member.select(message, values, custom_id=id_of(message, action)))

    async def forge(self, member, message, custom_id, *values):
        """A tap that no honest client would send now: made up, stale, or another's."""
        data = {"custom_id": custom_id, "component_type": 3 if values else BUTTON, "values": list(values)}
        return answered(await actors._component_interaction(member, message._message, data))

    async def move(self, member, move):
        return await self.tap(member, move, self.hand(member))

    async def choose(self, member, **settings):
        panel = (await self.command(member, "settings")).response
        for setting, value in settings.items():
            await self.pick(member, panel, setting, str(value).lower())

    async def quit(self, member, command="leave"):
        """Leave or end, and confirm it if asked."""
        result = await (self.command(member, "leave") if command == "leave" else self.menu(member, command))
        return await self.tap(member, "confirm", result.response) if "confirm" in actions(result.response) else result

    async def lobby(self, people=1, preset=None, switches=(), **options):
        """Open a lobby for the first so many members. It is one deal against normal computers unless told."""
        party = self.party(people)
        await party.open_lobby(**({"preset": preset} if preset in USUAL_PRESETS else {}))
        if preset and preset not in USUAL_PRESETS:
            await party.set_options(("switch", TOPICS[CARDS][0]), ("preset", preset))
        await party.set_options(*{"goal": 1, "level": "normal", **options}.items())
        for switch, value in dict(switches).items():
            await party.set_options(("switch", TOPICS[WORDINGS[switch].topic][0]), (f"rule {switch}", value))

    async def start(self, people=1, **options):
        await self.lobby(people, **options)
        await self.tap(self.host, "start")

    async def redeal(self, deal):
        """Put a chosen deal, with the moves it has had, in place of the one just dealt."""
        await self.env.bot.close()
        hands = " ".join(str(card) for hand in deal.dealt for card in hand)
        self.sql("UPDATE deals SET dealer = ?, hands = ? WHERE ended_at IS NULL", deal.dealer, hands)
        log = ",".join(str(turn.move) for turn in deal.turns)
        self.sql("UPDATE tables SET moves = ? WHERE id IN (SELECT table_id FROM deals WHERE ended_at IS NULL)", log)
        await self.restart()

    async def on_turn(self):
        """The member to move and their hand, which they open again only if it has stopped keeping up."""
        state = self.state
        member = next(m for s in state.yet_to_move for m in self.people if state.seat_of(m.id) == s)
        hand, turn = self.hand(member), ":{}.{}.{}.".format(state.id, *state.next_turn(state.seat_of(member.id)))
        if not moves(hand) or turn not in id_of(hand, moves(hand)[0]):
            self.reopened += 1
            hand = (await self.command(member, "hand")).response
        return member, hand

    async def play(self, until=lambda state: False, choose=modest):
        """Make the people's moves until the table ends or `until(state)` holds."""
        for _ in range(5000):
            if self.state is None or until(self.state):
                return
            assert self.state.stage is Stage.PLAYING
            member, hand = await self.on_turn()
            await self.tap(member, choose(moves(hand)), hand)
        raise AssertionError("the match did not end")

    async def finish(self):
        """Play on, and check that the match ends with its winners shown and counts exactly once."""
        await self.play()
        await self.env.advance_time(2)  # a redraw may be waiting for the bot token's limit
        assert "rematch" in actions(self.table())
        assert self.sql("SELECT count(*) FROM matches") == [(1,)]

    # What only the tests see

    @property
    def state(self):
        live = self.env.bot.services.tables.at(Place(self.channel.id, self.guild.id))
        return live and live.table

    def sql(self, statement, *values):
        return sql(self.path, statement, *values)
