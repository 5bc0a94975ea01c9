from pathlib import Path

import pytest

from bot import ROOT
from bot.store import wiping
from standin import TOKEN

DISK, CONTAINER = "/dev/sda1 / ext4 rw 0 0\n", "overlay / overlay rw 0 0\n"
VOLUME = "/dev/sdb {here}/my\\040data ext4 rw 0 0\n"
RAILWAY = {"RAILWAY_PROJECT_ID": "1"}
OUR_IMAGE = {wiping.IMAGE_MARK: "1"}


@pytest.fixture
def machine(tmp_path, monkeypatch):
    def describe(mounts, environment):
        wiping.MOUNTS.write_text(mounts.format(here=tmp_path))
        monkeypatch.setattr(wiping, "CONTAINER_MARKS", [wiping.MOUNTS] if CONTAINER in mounts else [])
        for name, value in {"DATABASE_PATH": "my data/29.db", "DISCORD_TOKEN": TOKEN, **environment}.items():
            monkeypatch.setenv(name, value.format(here=tmp_path))

    return describe


@pytest.mark.parametrize(
    ("mounts", "environment", "warning"),
    [
        (DISK + VOLUME, {"DYNO": "worker.1"}, "by Heroku at least daily"),
        (CONTAINER, RAILWAY, "by Railway at every deploy. Put DATABASE_PATH on a volume"),
        (CONTAINER, RAILWAY | {"RAILWAY_VOLUME_MOUNT_PATH": "/data"}, "Set DATABASE_PATH to /data/29.db"),
        (CONTAINER, {"DYNO": "worker.1", "DOKKU_APP_TYPE": "dockerfile"}, "dokku storage:mount"),
        (CONTAINER + "/dev/sdb /data ext4 rw 0 0", OUR_IMAGE, "Mount a volume at"),
        (DISK, OUR_IMAGE, "when this container is replaced"),
    ],
)
def test_the_bot_starts_on_a_disk_that_is_wiped_only_if_it_is_replicated(
    twentynine, machine, mounts, environment, warning
):
    machine(mounts, environment)
    for command, status in (("doctor", 1), ("run", 78)):
        result = twentynine(command)
        (line,) = (line for line in result.output.splitlines() if "WILL BE LOST" in line)
        assert (result.exit_code, warning in line, "DATABASE_REPLICATED=true" in line) == (status, True, True)
    assert not Path("my data").exists()

    machine(mounts, environment | {"DATABASE_REPLICATED": "true"})
    assert twentynine("run").output.startswith("Cannot reach Discord")


def test_our_image_says_that_it_is():
    assert f"ENV {wiping.IMAGE_MARK}=1" in (ROOT / "Dockerfile").read_text()


@pytest.mark.parametrize(
    ("mounts", "warning"),
    [(CONTAINER, "when this container is replaced"), (DISK + "tmpfs {here} tmpfs rw 0 0", "in memory")],
)
def test_a_place_that_may_be_a_try_out_gets_a_warning(twentynine, machine, mounts, warning):
    machine(mounts, {})
    for command, grade in (("doctor", "WARN "), ("run", " WARNING ")):
        (line,) = (line for line in twentynine(command).output.splitlines() if "WILL BE LOST" in line)
        assert grade in line
        assert warning in line


@pytest.mark.parametrize(
    ("mounts", "environment"),
    [
        (DISK, {}),
        ("/dev/sda1 / btrfs rw 0 0", {}),
        (CONTAINER + VOLUME, {}),
        (CONTAINER + VOLUME, OUR_IMAGE),
        (CONTAINER + VOLUME, {"DYNO": "worker.1"}),
        (CONTAINER + VOLUME, {"DOKKU_APP_TYPE": "dockerfile"}),
        (CONTAINER + VOLUME, RAILWAY | {"RAILWAY_VOLUME_MOUNT_PATH": "{here}/my data"}),
    ],
)
def test_a_disk_that_lasts_gets_no_warning(twentynine, machine, mounts, environment):
    machine(mounts, environment)
    assert "WILL BE LOST" not in twentynine("doctor").output
