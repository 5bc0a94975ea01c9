"""Play now: the buttons of those who look for players, of their friends, and for blocking."""

from dataclasses import replace
from typing import Any

from bot.adapters.pool_messages import PoolMessages
from bot.features.play.lobbies import Lobbies
from bot.features.pool import terms
from bot.features.pool.use_cases import Pool
from bot.i18n import N_, Refusal, _, speaking
from bot.people import Preferences
from bot.ui.ids import BlockId, OpenLobbyId, PoolId, PoolPartnerId, PoolRulesId, UnknownButton, discord_id_in, number_in
from bot.ui.request import Answer, Aside, Done, Public, Request, ShowHand
from bot.ui.screen import Screen
from bot.ui.screens import pool as screens
from bot.ui.words.house_rules import USUAL_PRESETS
from bot.ui.words.links import link

from .routing import Answers, button

_SWITCHES: dict[str, dict[str, bool]] = {
    "agree": {"strangers": True},
    "withdraw": {"strangers": False},
    "username": {"own_name": True},
    "alias": {"own_name": False},
    "tell": {"calls": True},
    "quiet": {"calls": False},
}


@button(actions=("now", "join them"))
async def play_now(request: Request, tap: PoolId, *, pool: Pool, messages: PoolMessages) -> Answers:
    if request.preferences.pool_preset is None and pool.table_of(request.person.id) is None:
        yield screens.which_rules()
        return
    async for answer in _enter(request, pool, messages):
        yield answer


@button
async def choose_rules(request: Request, tap: PoolRulesId, *, pool: Pool, messages: PoolMessages) -> Answers:
    await _prefer(request, pool, pool_preset=_preset(tap.action))
    async for answer in _enter(request, pool, messages):
        yield answer


@button(actions=("wait", "alone", "cancel", "ready", "computers"))
async def while_waiting(request: Request, tap: PoolId, *, pool: Pool, messages: PoolMessages) -> Answer:
    match tap.action:
        case "cancel":
            await pool.cancel(request)
        case "ready":
            await pool.confirm(request)
        case "computers":
            await pool.start_with_computers(request)
        case _:
            await pool.keep_looking(request, alone=tap.action == "alone")
    return _place_or_table(request, pool, messages, even_alone=tap.action in ("computers", "ready"))


@button(actions=("pair",))
async def choose_partner(request: Request, tap: PoolId) -> Answer:
    if request.in_own_dm or request.channel.private_only:
        raise Refusal(N_("Nobody else can see this place, so ask your friend from a channel that you share."))
    return screens.which_friend(request.preferences.pool_preset)


@button(actions=("partner",))
async def invite_partner(request: Request, tap: PoolId, *, pool: Pool, messages: PoolMessages) -> Answers:
    friend_id = discord_id_in(request.value)
    if friend_id == request.person.id:
        raise Refusal(N_("Choose someone other than yourself."))
    await pool.enter(request, partner_id=friend_id)
    yield _place_or_table(request, pool, messages)
    if (waiting := pool.waiting(request.person.id)) and waiting.partner is None:
        with speaking(request.public_language):
            invitation = screens.invitation(request.person, friend_id, waiting.preset)
        yield Public(invitation)


@button
async def accept_partner(request: Request, tap: PoolPartnerId, *, pool: Pool, messages: PoolMessages) -> Answer:
    await pool.accept(request, tap.inviter)
    return _place_or_table(request, pool, messages)


@button(actions=("choices",))
async def open_choices(request: Request, tap: PoolId, *, pool: Pool) -> Answer:
    return Aside(await _choices(request, pool, request.preferences))


@button(actions=("strangers",))
async def ask_consent(request: Request, tap: PoolId, *, pool: Pool) -> Answer:
    return Aside(screens.consent((await _prefer(request, pool)).alias or ""))


@button(actions=("rules", "unblock", *_SWITCHES))
async def choose(request: Request, tap: PoolId, *, pool: Pool) -> Answer:
    if tap.action == "unblock":
        await pool.unblock_all(request)
    changes: dict[str, Any] = (
        {"pool_preset": _preset(request.value)} if tap.action == "rules" else _SWITCHES.get(tap.action, {})
    )
    return await _choices(request, pool, await _prefer(request, pool, **changes))


@button
async def join_lobby(request: Request, tap: OpenLobbyId, *, lobbies: Lobbies) -> Answers:
    display = await lobbies.sit_from_afar(request, tap.table, tap.seen_at / 1000)
    yield Aside(_("You have a seat at {link}.").format(link=link(display)))
    yield Done(tap.table, hand_follows=True)


@button
async def block(request: Request, tap: BlockId, *, pool: Pool) -> Answer:
    if tap.action == "block":
        return Aside(screens.whom_to_block(tap.table, await pool.met_at(request, tap.table)))
    return screens.blocked(await pool.block(request, tap.table, number_in(request.value)))


async def _enter(request: Request, pool: Pool, messages: PoolMessages) -> Answers:
    await pool.enter(request)
    yield _place_or_table(request, pool, messages)
    if not request.channel.private_only and (called := await pool.to_call(request)):
        with speaking(request.public_language):
            call = screens.call_for_players(request.person, called)
        yield Public(call)


def _place_or_table(request: Request, pool: Pool, messages: PoolMessages, *, even_alone: bool = False) -> Answer:
    table_id = None if pool.waiting(request.person.id) else pool.table_of(request.person.id, even_alone=even_alone)
    return messages.show(request) if table_id is None else ShowHand(table_id)


def _preset(picked: str) -> str:
    if picked not in (terms.ANY, *USUAL_PRESETS):
        raise UnknownButton
    return picked


async def _prefer(request: Request, pool: Pool, **changes: Any) -> Preferences:  # noqa: ANN401 - each a field's own
    return await pool.prefer(request, lambda old: replace(old, **changes))


async def _choices(request: Request, pool: Pool, chosen: Preferences) -> Screen:
    allowed, blocked = request.in_own_dm or request.config.strangers, await pool.count_blocked(request)
    in_company = not (request.in_own_dm or request.channel.private_only)
    return screens.choices(chosen, request.person.username, blocked, strangers_allowed=allowed, in_company=in_company)
