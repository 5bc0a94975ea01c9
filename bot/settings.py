"""What a host can set, in the environment or in `.env`. docs/settings.md describes each."""

import io
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from bs4 import UnicodeDammit
from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, InitSettingsSource, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

ENV_FILE = Path(".env")
_FROM_ONE = "a whole number, 1 or more"
# Web pages leave invisible characters. Joined files leave marks in the middle, and PowerShell's >> leaves NULs.
_INVISIBLE = str.maketrans("", "", "\u200b\u200e\u200f\ufeff\0\x1a")
_WRAPPERS = ('""', "''", "``", "<>", "“”", "‘’")
_PATH_LINE = re.compile(r"(?im)^(\s*+(?:export\s+)?DATABASE_PATH\s*+=[^\S\n]*+)(?!')(.*)")
_IN_A_PATH = str.maketrans("\\“”‘’", "/\"\"''")


class BadSettings(Exception):
    """A setting that cannot be used. The text names the cause, and never holds the token."""


class Settings(BaseSettings):
    """Arguments win over the environment, and that over `.env`. Raises `BadSettings`."""

    model_config = SettingsConfigDict(env_ignore_empty=True)

    # Each description finishes the sentence "NAME must be …".
    discord_token: SecretStr | None = Field(default=None, description="the bot's token")
    database_path: Path = Field(default=Path("twentynine.db"), description="the path of a file, not a URL")
    database_url: SecretStr | None = Field(default=None, description="a URL such as postgresql://user@host/database")
    database_replicated: bool = Field(default=False, description="true or false")
    pace_seconds: float = Field(default=1.2, ge=0, le=30, description="a number of seconds from 0 to 30, such as 1.2")
    think_ms: int = Field(default=400, ge=0, le=30_000, description="a whole number of milliseconds from 0 to 30000")
    max_tables: int = Field(default=2000, ge=1, description=_FROM_ONE)
    max_tables_per_server: int = Field(default=50, ge=1, description=_FROM_ONE)
    shard_count: int | None = Field(default=None, ge=1, description=_FROM_ONE)
    shard_ids: Annotated[list[int] | None, NoDecode] = Field(default=None, description="a list such as 0,1 or 0-3")
    forget_after_days: int = Field(default=30, ge=0, le=36_500, description="a whole number of days from 0 to 36500")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = Field(
        default="INFO", description="DEBUG, INFO, WARNING or ERROR"
    )
    health_port: int | None = Field(default=None, ge=1, le=65_535, description="a port from 1 to 65535")
    health_host: str = Field(default="127.0.0.1", min_length=1, description="an address such as 127.0.0.1 or 0.0.0.0")
    https_proxy: SecretStr | None = Field(default=None, description="an address such as http://proxy:3128")
    no_proxy: str = Field(default="", description="a list of hosts")

    def __init__(self, **values: Any) -> None:  # noqa: ANN401 - pydantic checks them
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise BadSettings(_explained(error)) from None

    @property
    def proxy(self) -> str | None:
        """The proxy through which Discord is reached. aiohttp cannot use another kind, such as SOCKS."""
        if not self.https_proxy or proxy_bypass_environment("discord.com", {"no": self.no_proxy}):
            return None
        address = self.https_proxy.get_secret_value()
        address = address if "://" in address else f"http://{address}"
        return address if address.lower().startswith(("http://", "https://")) else None

    @property
    def libpq_variables(self) -> dict[str, str]:
        """PostgreSQL's own settings in `.env`, such as PGPASSWORD. libpq would look only in the environment."""
        return {name.upper(): value for name, value in _saved(ENV_FILE).items() if name.upper().startswith("PG")}

    @classmethod
    def names(cls) -> list[str]:
        return [name.upper() for name in cls.model_fields]

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Pydantic's own reader takes one encoding, and passes over a line that it cannot read."""
        saved = {name.lower(): value for name, value in _saved(ENV_FILE).items() if name.lower() in cls.model_fields}
        return init_settings, env_settings, InitSettingsSource(settings_cls, saved)

    @field_validator("*", mode="before")
    @classmethod
    def _unquote(cls, value: object) -> object:
        """`docker --env-file` and hosts' dashboards pass quotes and spaces on as part of the value."""
        return _bare(value) if isinstance(value, str) else value

    @field_validator("discord_token")
    @classmethod
    def _drop_prefix(cls, token: SecretStr | None) -> SecretStr | None:
        pasted = token.get_secret_value().strip("\"'`<>") if token else ""
        bare = _bare(re.sub(r"(?i)^bot(\s+|$)", "", pasted))
        return SecretStr(bare) if bare else None

    @field_validator("database_url")
    @classmethod
    def _blank_is_unset(cls, url: SecretStr | None) -> SecretStr | None:
        return url or None

    @field_validator("database_path")
    @classmethod
    def _expand(cls, path: Path) -> Path:
        if re.match(r"[\w+]{2,}:", str(path)):
            raise ValueError
        if os.environ.get("DATABASE_PATH"):  # one from `.env` has had its variables filled in
            path = Path(os.path.expandvars(path))
        path = Path(os.path.expanduser(path))  # noqa: PTH111 - Path's raises for an unknown ~user
        if "${" in str(path) and not path.exists():
            raise BadSettings("DATABASE_PATH uses a ${VARIABLE} that is set neither in the environment nor above it.")
        return path

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> str:
        return _bare(str(level)).upper()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _list_shards(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        shards: set[int] = set()
        for part in re.split(r"[,\s]+", re.sub(r"\s*-\s*", "-", _bare(value).strip("[], "))):
            span = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)
            if span is None or int(span[1]) > int(span[2] or span[1]):
                raise ValueError
            shards.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return sorted(shards)

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids:
            if self.shard_count is None:
                raise BadSettings("SHARD_IDS needs SHARD_COUNT, the number of shards across all processes.")
            if max(self.shard_ids) >= self.shard_count:
                raise BadSettings(
                    f"SHARD_IDS holds {max(self.shard_ids)}, but with SHARD_COUNT={self.shard_count} "
                    f"shards run from 0 to {self.shard_count - 1}."
                )
        return self


def _saved(path: Path) -> dict[str, str]:
    """Each name in a `.env` file that has a value, by python-dotenv's rules."""
    text = _PATH_LINE.sub(_as_a_path, io.StringIO(env_text(path), newline=None).read())
    values: dict[str, str] = {}
    for key, value, (source, line), error in parse_stream(io.StringIO(text)):
        if error or (key and value is None):
            at = line + source[: -len(source.lstrip())].count("\n")  # the parser counts from the blank lines before it
            raise BadSettings(f"Line {at} of {path} is not NAME=value. Look for a missing = or an unclosed quote.")
        if key and value and value.strip():
            values[key] = _filled_in(value, {**values, **os.environ})
    return values


def _as_a_path(line: re.Match[str]) -> str:
    """Between double quotes dotenv would read the backslash and t of a Windows path as a tab. Windows takes / too."""
    return line[1] + re.sub(r"\$(\w+)", r"${\1}", line[2].translate(_IN_A_PATH))


def _filled_in(value: str, known: Mapping[str, str]) -> str:
    """As dotenv does, except that it would make nothing of a variable that is not set, and so name another database."""
    return re.sub(
        r"\$\{(\w+)(?::-([^}]*))?\}", lambda use: known.get(use[1], use[0] if use[2] is None else use[2]), value
    )


def env_text(path: Path) -> str:
    """A `.env` file as text, whichever editor saved it."""
    try:
        text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    except OSError as error:
        if path.is_dir() or not path.exists():  # some people call their virtual environment .env
            return ""
        raise BadSettings(f"{path.resolve()} cannot be read: {error.strerror}.") from None
    if re.search(r"\0[^\0]{2}", text):  # without its NULs this would be other letters, and perhaps another path
        raise BadSettings(f"{path} is in a mixed or unmarked encoding. Save it as UTF-8.")
    return text.translate(_INVISIBLE)


def _bare(text: str) -> str:
    """Without the spaces and the quotes that are round it."""
    text = text.strip()
    return _bare(text[1:-1]) if text[:1] + text[1:][-1:] in _WRAPPERS else text


def _explained(error: ValidationError) -> str:
    """A sentence for each bad setting. Pydantic's own text would quote the value, which may be a misplaced token."""
    names = dict.fromkeys(str(problem["loc"][0]) for problem in error.errors())
    fields = Settings.model_fields
    return " ".join(
        f"{name.upper()} must be {fields[name].description}." if name in fields else f"{name} is not a setting."
        for name in names
    )
