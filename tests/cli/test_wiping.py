import pytest

from bot.cli import wiping
from standin import TOKEN

DISK, CONTAINER = "/dev/sda1 / ext4 rw 0 0\n", "overlay / overlay rw 0 0\n"
VOLUME = "/dev/sdb {here}/my\\040data ext4 rw 0 0\n"
RAILWAY = {"RAILWAY_PROJECT_ID": "1"}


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
        (CONTAINER + "/dev/sdb /data ext4 rw 0 0", {}, "when this container is replaced"),
        (DISK + "tmpfs {here} tmpfs rw 0 0", {}, "in memory"),
    ],
)
def test_run_and_doctor_warn_of_a_disk_that_is_wiped(twentynine, machine, mounts, environment, warning):
    machine(mounts, environment)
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
        (CONTAINER + VOLUME, {"DYNO": "worker.1"}),
        (CONTAINER + VOLUME, {"DOKKU_APP_TYPE": "dockerfile"}),
        (CONTAINER + VOLUME, RAILWAY | {"RAILWAY_VOLUME_MOUNT_PATH": "{here}/my data"}),
    ],
)
def test_a_disk_that_lasts_gets_no_warning(twentynine, machine, mounts, environment):
    machine(mounts, environment)
    assert "WILL BE LOST" not in twentynine("doctor").output
