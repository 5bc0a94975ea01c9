import asyncio
import gzip
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from bot.store.backup_folder import BackupFolder
from bot.store.database import Database
from bot.store.migrating import LATEST
from tests.events.night import Night
from tests.faults.rig import DAY, carries_on
from tests.simulation import answer, id_of, text
from tests.store.released.write import KEPT, pin_ids

BACKUP = Path("monday.db")


@pytest.fixture
def host(server, twentynine, monkeypatch):
    """Runs commands on the bot's database, by the bot's clock."""
    on_file = isinstance(server.path, Path)
    monkeypatch.setenv("DATABASE_PATH" if on_file else "DATABASE_URL", str(server.path))

    class Host:
        def back_up(self):
            assert twentynine("backup", str(BACKUP)).exit_code == 0

        async def restore(self, file=BACKUP, disaster=lambda: None):
            await server.env.bot.close()
            disaster()
            with server.env.time_context():
                result = twentynine("restore", str(file))
            assert result.exit_code == 0, result.output
            await server.restart()
            return result.output

        def set_aside(self, occasion="replaced"):
            return [
                each.file
                for each in BackupFolder(server.path if on_file else Path("twentynine.db")).kept()
                if each.occasion == occasion
            ][-1]

    return Host()


async def erase(server, member):
    panel = (await server.privacy(member)).response
    await server.tap(member, "ask", panel)
    await server.tap(member, "erase", panel)


async def is_unknown(server, member):
    return "Nothing at all" in answer(await server.privacy(member))


async def test_no_card_is_dealt_from_a_seed_that_has_been_published(server, host):
    await server.start(people=2, goal=3)
    await server.play(until=lambda table: len(table.deal.tricks) == 3)
    await server.cut(server.host, "mango")
    host.back_up()
    then = server.state
    await server.play(until=lambda table: table.deal_number > then.deal_number)
    lost = server.table()

    assert "may have been shown: 1" in await host.restore()
    now = server.state
    assert not {now.seed, now.next_seed} & {then.seed, then.next_seed}
    assert (now.deal_number, now.deal.dealer, now.score, now.cuts) == (
        then.deal_number,
        then.deal.dealer,
        then.score,
        (),
    )
    assert now.deal.dealt != then.deal.dealt
    assert server.table().id != lost.id
    assert "restored from a backup" in text(server.table())
    await server.play(until=lambda table: table.deal_number > then.deal_number)
    assert "restored from a backup" not in text(server.table())


@pytest.mark.both_databases
async def test_a_deal_in_play_is_dealt_again_and_a_lobby_is_sealed_again(server, host):
    await server.lobby(people=2)
    host.back_up()
    then = server.state
    assert "may have been shown: 0" in await host.restore()
    assert server.state == replace(then, next_seed=server.state.next_seed, deadline=server.state.deadline) != then

    await server.tap(server.host, "start")
    host.back_up()
    then = server.state
    await host.restore()
    assert (server.state.deal_number, server.state.deal.dealt == then.deal.dealt) == (1, False)
    await carries_on(server)


@pytest.mark.sqlite_only
async def test_after_a_wipe_nobody_is_erased_and_no_old_button_reaches_a_new_table(server, host):
    await server.start(people=2)
    await server.play()
    host.back_up()
    await server.lobby()
    lost = server.table()
    await server.env.bot.close()
    server.path.unlink()
    shutil.rmtree(BackupFolder(server.path).path)
    await server.restart()

    assert "may be unknown" in await host.restore()
    assert server.sql("SELECT count(*) FROM match_players") == [(2,)]
    await server.command(server.host, "start")
    assert "That table is over" in answer(await server.forge(server.bystander, lost, id_of(lost, "join")))


@pytest.mark.both_databases
async def test_a_restore_can_be_undone(server, host):
    host.back_up()
    await server.start(people=2)
    await server.play()
    output = await host.restore()
    assert str(host.set_aside()) in output
    assert server.sql("SELECT count(*) FROM match_players") == [(0,)]
    await host.restore(host.set_aside())
    assert server.sql("SELECT count(*) FROM match_players") == [(2,)]


@pytest.mark.both_databases
async def test_later_erasures_are_repeated_and_earlier_ones_are_not(server, host, tmp_path):
    asha, bilal, chitra, dev, esha = server.people
    await erase(server, bilal)
    await server.start(people=2)
    await server.play()
    await server.lobby(people=3)
    for member in (dev, esha):
        await server.choose(member, language="en")
    host.back_up()
    for member in (asha, chitra, dev):
        await erase(server, member)

    for _again in range(2):
        assert "erasure was repeated: 3" in await host.restore()
        assert [await is_unknown(server, member) for member in server.people] == [True, False, True, True, False]
        assert server.state.host == bilal.id
    host.back_up()
    assert b"chitra" not in (tmp_path / BACKUP).read_bytes()


async def test_an_old_erasure_is_known_though_no_plain_hash_is_kept(server, host):
    await server.start(people=2)
    await server.play()
    host.back_up()
    await erase(server, server.host)
    await server.restart(down=400 * 24 * 60 * 60)
    assert sha256(str(server.host.id).encode()).hexdigest() not in str(server.sql("SELECT * FROM erasures"))
    await host.restore()
    assert [await is_unknown(server, member) for member in server.people[:2]] == [True, False]


@pytest.mark.sqlite_only
async def test_a_damaged_database_is_kept_as_it_is_and_a_later_backup_tells_of_erasures(server, host):
    await server.start(people=2)
    host.back_up()
    then = server.state
    await erase(server, server.people[1])
    await server.restart(down=24 * 60 * 60)

    assert "may be unknown" in await host.restore(disaster=lambda: server.path.write_bytes(b"ruined" * 1000))
    assert host.set_aside("damaged").read_bytes() == b"ruined" * 1000
    assert await is_unknown(server, server.people[1])
    assert server.state.seed != then.seed
    await carries_on(server)


async def test_todays_daily_deals_start_afresh(server, host):
    message = (await server.command(server.host, "daily")).response
    await server.tap(server.host, "deal", message)
    host.back_up()
    secret = server.sql("SELECT secret FROM daily_days")
    await host.restore()
    await server.command(server.host, "daily")
    assert server.sql("SELECT secret FROM daily_days") not in (secret, [])


@pytest.mark.parametrize("duplicate", [False, True])
async def test_an_event_goes_on_with_its_time_and_a_duplicate_round_with_the_same_cards(server, host, duplicate):
    night = Night(server, 8)
    await night.wait(2)  # the emoji have used up most of this second's requests
    await night.start(rounds=1, deals=1, duplicate=duplicate)
    finished, _playing = then = night.tables()
    await night.play(finished)
    host.back_up()

    output = await host.restore(disaster=lambda: server.env.backend.advance_clock(DAY))
    await night.wait(5)
    assert f"begin again, with new cards: {duplicate:d}" in output
    now = night.tables()
    assert [table.overtime for table in now] == [False] * (1 + duplicate)
    assert len({table.deal.dealt for table in now} - {table.deal.dealt for table in then}) == 1
    assert all("restored from a backup" in text(night.at(each.id).table()) for each in night.threads()[not duplicate :])
    await night.play_round()
    assert all(table.report and not table.ruling for table in (await night.event()).rounds[0])
    assert server.sql("SELECT count(*), max(wins + losses) FROM careers") == [(8, 1)]


@pytest.mark.sqlite_only
async def test_the_first_releases_database_is_restored_over_a_newer_versions(server, host, tmp_path):
    pin_ids(server)
    (tmp_path / BACKUP).write_bytes(gzip.decompress((KEPT / "1.0.0.db.gz").read_bytes()))
    await host.restore(disaster=lambda: server.sql("PRAGMA user_version = 999"))
    assert server.sql("PRAGMA user_version") == [(LATEST,)]
    assert server.sql("PRAGMA foreign_key_check") == []
    dealt = server.state.deal_number
    await server.play(until=lambda table: table.deal_number > dealt)


def change(file, statement):
    with closing(sqlite3.connect(file)) as db:
        db.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (BACKUP.unlink, "no such file"),
        (lambda: BACKUP.write_text("notes"), "not a backup"),
        (lambda: change(BACKUP, "PRAGMA application_id = 7"), "not a backup"),
        (lambda: change(BACKUP, "PRAGMA user_version = 999"), "newer version"),
        (lambda: BACKUP.write_bytes(BACKUP.read_bytes()[:10_000]), "monday.db is damaged"),
        (lambda: BACKUP.unlink() or BACKUP.symlink_to("twentynine.db"), "the database itself"),
        (lambda: change("twentynine.db", "PRAGMA application_id = 7"), "twentynine.db is not a Twenty-Nine database"),
        (lambda: asyncio.run(Database.open(Path("twentynine.db"))), "in use by another Twenty-Nine bot"),
    ],
)
def test_a_refusal_changes_nothing(twentynine, spoil, cause):
    live = Path("twentynine.db")
    asyncio.run(asyncio.run(Database.open(live)).close())
    twentynine("backup", str(BACKUP))
    running, before = spoil(), live.read_bytes()
    result, after = twentynine("restore", str(BACKUP)), live.read_bytes()
    if isinstance(running, Database):
        asyncio.run(running.close())
    assert cause in result.stderr
    assert (result.exit_code, len(result.output.splitlines()), after) == (1, 1, before)
    assert BackupFolder(live).kept() == []
