"""A trial login. It uses Discord's web API alone, so it spends none of the day's gateway logins."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import NamedTuple

import aiohttp
import discord

from bot.cli.logs import without_url_secrets
from bot.cli.stopping import Status
from bot.connection.commands import allows_user_installs
from bot.settings import ENV_FILE

PATIENCE_SECONDS = 40  # discord.py itself retries a 5xx for 25 s

PORTAL = "https://discord.com/developers/applications"
_CLOSE_CODES = {
    4010: "Discord refused the shard. Give every process the same SHARD_COUNT, and SHARD_IDS below it.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT, or unset it to let Discord choose.",
}


class CannotConnect(Exception):
    """Why the bot cannot be on Discord, and how to mend it."""

    def __init__(self, message: str, status: Status = Status.NEEDS_MENDING) -> None:
        super().__init__(message)
        self.status = status


class TokenRejected(CannotConnect):
    """Discord does not know the token."""

    def __init__(self) -> None:
        source = "the environment" if token_in_environment() else ENV_FILE.resolve()
        super().__init__(
            f"Discord rejected DISCORD_TOKEN, read from {source}: it is not a bot's token, or has been reset. "
            f"Open {PORTAL}, choose the application, then Bot, then Reset Token."
        )


class Login(NamedTuple):
    """What Discord says of the bot."""

    name: str
    application_id: int
    advised_shards: int
    logins_left: int
    logins_a_day: int
    reset_seconds: float
    user_installs: bool = False

    def pause_before(self, shards: int) -> float:
        """Seconds to hold back so that a crash loop cannot use up the day's logins, which would reset the token.

        Once half are gone, the rest are spread over what is left of the day.
        """
        if self.logins_left <= shards:
            return self.reset_seconds
        return self.reset_seconds * shards / self.logins_left if 2 * self.logins_left < self.logins_a_day else 0


@asynccontextmanager
async def logged_in(token: str, proxy: str | None) -> AsyncIterator[discord.Client]:
    """A client for a few requests. Raises `CannotConnect`."""
    if not (token.isascii() and token.isprintable()):  # it cannot be sent in a header
        raise TokenRejected
    with explained():
        client = discord.Client(intents=discord.Intents(guilds=True), proxy=proxy)
        async with client, asyncio.timeout(PATIENCE_SECONDS):
            await client.login(token)
            yield client


async def try_login(token: str, proxy: str | None = None) -> Login:
    """Raises `CannotConnect`."""
    async with logged_in(token, proxy) as client:
        shards, _url, limit = await client.http.get_bot_gateway()
    assert client.user and client.application  # noqa: PT018 - both are set by the login
    if client.application.interactions_endpoint_url:
        raise CannotConnect(
            "Discord sends this application's commands to a web address, so the bot would never get them. "
            f"Open {PORTAL} and clear Interactions Endpoint URL under General Information."
        )
    return Login(
        client.user.name,
        client.application.id,
        shards,
        limit["remaining"],
        limit["total"],
        limit["reset_after"] / 1000,
        allows_user_installs(client.application),
    )


@contextmanager
def explained() -> Iterator[None]:
    """Turn the ways in which a connection fails into `CannotConnect`."""
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected from None
    except discord.PrivilegedIntentsRequired:
        raise CannotConnect("Discord refused an intent, though this bot needs no privileged one.") from None
    except discord.ConnectionClosed as closed:
        if closed.code == 4004:
            raise TokenRejected from None
        if closed.code in _CLOSE_CODES:
            raise CannotConnect(_CLOSE_CODES[closed.code]) from None
        raise CannotConnect(f"Discord closed the connection with code {closed.code}.", Status.TRY_AGAIN) from None
    except discord.HTTPException as refusal:
        raise CannotConnect(_why_refused(refusal), Status.TRY_AGAIN) from None
    except discord.GatewayNotFound:
        raise CannotConnect("Discord's gateway is down. See https://discordstatus.com", Status.TRY_AGAIN) from None
    except aiohttp.ClientHttpProxyError as refusal:
        raise CannotConnect(f"The proxy in HTTPS_PROXY answered HTTP {refusal.status}.", Status.TRY_AGAIN) from None
    except aiohttp.ClientSSLError:
        raise CannotConnect(
            "Discord's certificate could not be checked. Check this machine's clock and its CA certificates "
            "(on macOS, run Install Certificates.command in Python's folder)."
        ) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        cause = without_url_secrets(str(error)) or "no answer in time"
        raise CannotConnect(f"Cannot reach Discord ({cause}). Check the network.", Status.TRY_AGAIN) from None


def why_no_token() -> str:
    missing = "" if ENV_FILE.is_file() else " (there is no file of just that name yet)"
    return (
        f"DISCORD_TOKEN is not set. Open {PORTAL} for a token, and give it to `twentynine setup` (or `make setup`). "
        f"It was looked for in the environment and in {ENV_FILE.resolve()}{missing}."
    )


def token_in_environment() -> bool:
    return any(value for name, value in os.environ.items() if name.upper() == "DISCORD_TOKEN")


def _why_refused(refusal: discord.HTTPException) -> str:
    """Leaves out the body, which from a proxy or from Cloudflare is a whole web page."""
    if refusal.status == 429:
        return "Discord is limiting this IP address (HTTP 429), as happens on shared hosts. Try again in an hour."
    if refusal.status >= 500:
        return f"Discord is having trouble (HTTP {refusal.status}). See https://discordstatus.com"
    if refusal.code:
        return f"Discord refused a request while the bot was starting (HTTP {refusal.status}, code {refusal.code})."
    return f"Cannot reach Discord (HTTP {refusal.status}). A proxy or a firewall may be in the way."
