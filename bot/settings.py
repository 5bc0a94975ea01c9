"""What a host can set, in the environment or in `.env`. docs/settings.md describes each."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, InitSettingsSource, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from bot.env_file import BadSettings, read_env_file

ENV_FILE = Path(".env")
_FROM_ONE = "a whole number, 1 or more"


class Settings(BaseSettings):
    """Arguments win over the environment, and that over `.env`. Raises `BadSettings`."""

    model_config = SettingsConfigDict(env_ignore_empty=True)

    # Each description finishes the sentence "NAME must be …".
    discord_token: SecretStr | None = Field(default=None, description="the bot's token")
    database_path: Path = Field(default=Path("twentynine.db"), description="the path of a file, not a URL")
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
        saved = {name.lower(): value for name, value in read_env_file(ENV_FILE, cls.names()).items()}
        return init_settings, env_settings, InitSettingsSource(settings_cls, saved)

    @field_validator("*", mode="before")
    @classmethod
    def _unquote(cls, value: object) -> object:
        """`docker --env-file` and hosts' dashboards pass quotes and spaces on as part of the value."""
        return _bare(value) if isinstance(value, str) else value

    @field_validator("discord_token")
    @classmethod
    def _drop_prefix(cls, token: SecretStr | None) -> SecretStr | None:
        bare = _bare(re.sub(r"(?i)^bot(\s+|$)", "", token.get_secret_value())) if token else ""
        return SecretStr(bare) if bare else None

    @field_validator("database_path")
    @classmethod
    def _expand(cls, path: Path) -> Path:
        if re.match(r"[\w+]{2,}:", str(path)):
            raise ValueError
        return Path(os.path.expanduser(os.path.expandvars(path)))  # noqa: PTH111 - Path's raises for an unknown ~user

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


def _bare(text: str) -> str:
    return text.strip().strip("\"'`<>").strip()


def _explained(error: ValidationError) -> str:
    """A sentence for each bad setting. Pydantic's own text would quote the value, which may be a misplaced token."""
    names = dict.fromkeys(str(problem["loc"][0]) for problem in error.errors())
    fields = Settings.model_fields
    return " ".join(
        f"{name.upper()} must be {fields[name].description}." if name in fields else f"{name} is not a setting."
        for name in names
    )
