"""Who has erased their data, kept as keyed hashes, so that restoring a backup does not bring them back.

Being absent from a later database proves nothing: it may be a new one, made after a disk was wiped.
"""

import hmac
import secrets
from collections.abc import Collection, Iterable
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import select

from bot.features.privacy.erasing import PERSONAL_COLUMNS
from bot.store.schema import ERASURES
from bot.store.sql import Connection, put


class Erasure(NamedTuple):
    """The note of one person's erasure."""

    mark: str
    erased_at: float
    secret: str


def note(db: Connection, user_id: int, now: float) -> None:
    """Call it when the erasure is complete."""
    secret = db.scalar(select(ERASURES.c.secret).limit(1)) or secrets.token_urlsafe()
    put(db, ERASURES, Erasure(_mark(secret, user_id), now, secret)._asdict())


def notes(db: Connection) -> list[Erasure]:
    return list(map(Erasure._make, db.execute(select(*ERASURES.c[Erasure._fields]))))


def adopt(db: Connection, others: Iterable[Erasure]) -> set[int]:
    """Take in other databases' notes, and give the people here who have erased their data since this one knew."""
    own = notes(db)
    every = {each.mark: each for each in sorted([*own, *others])}.values()  # the latest of each
    put(db, ERASURES, *(each._asdict() for each in every))
    everyone = {each for column in PERSONAL_COLUMNS for each in db.scalars(select(column).distinct()) if each}
    known = _last_erased(everyone, own)
    return {user_id for user_id, at in _last_erased(everyone, every).items() if at > known.get(user_id, 0)}


def _last_erased(user_ids: Collection[int], among: Collection[Erasure]) -> dict[int, float]:
    marks = {_mark(secret, user_id): user_id for secret in {each.secret for each in among} for user_id in user_ids}
    in_order = sorted(among, key=lambda each: each.erased_at)
    return {marks[each.mark]: each.erased_at for each in in_order if each.mark in marks}


def _mark(secret: str, user_id: int) -> str:
    return hmac.new(secret.encode(), sha256(str(user_id).encode()).digest(), "sha256").hexdigest()
