"""A stop at each moment of starting, and of starting again for a restore."""

import signal
import subprocess
import sys

import pytest

from cmas_site import folder_locks
from cmas_site.data_folder import DataFolder
from tests.prepared import clean_environment
from tests.site_process import running_site, starting_site, wait_for

# It signals itself. Left to the other thread, the signal lands after the last check before exec.
RESTARTING = """
import os, signal, sys, threading
from cmas_site import stopping
moment, number = sys.argv[1], int(sys.argv[2])
def signal_at(now):
    if now == moment:
        signal.raise_signal(number)
def in_another_thread():
    go.wait()
    signal_at("in another thread")
def execv(*command, real=os.execv):
    signal_at("as it leaves")
    go.set()
    other.join()
    real(*command)
is_new = "AGAIN" in os.environ
if is_new:
    signal_at("before the new one listens")
with stopping.heeded():
    if is_new:
        stopping.exit_if_asked()
        sys.exit("It went on with " + repr(signal.pthread_sigmask(signal.SIG_BLOCK, [])))
    go, other = threading.Event(), threading.Thread(target=in_another_thread, daemon=True)
    other.start()
    os.environ["AGAIN"], os.execv = "1", execv
    signal_at("before it leaves")
    stopping.start_again()
"""


def restart(moment, number):
    command = [sys.executable, "-c", RESTARTING, moment, str(int(number))]
    result = subprocess.run(command, env=clean_environment(), capture_output=True, text=True)
    return result.returncode, result.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(
    "moment",
    ["before it leaves", "as it leaves", "in another thread", "before the new one listens"],
)
def test_a_signal_during_a_restart_is_neither_lost_nor_fatal(moment, number):
    assert restart(moment, number) == (0, "")


def test_without_a_signal_the_new_process_goes_on_and_blocks_none():
    assert restart("never", signal.SIGTERM) == (1, "It went on with set()\n")


def test_workers_stop_while_they_wait_for_a_restore(tmp_path):
    with (
        running_site("work", tmp_path / "data", "--url", "https://vote.example.org") as site,
        folder_locks.alone_in(DataFolder(site.data)),
    ):
        assert site.stop() == 0
    assert site.output.splitlines()[1:] == ["Paused for a restore."]


def test_ctrl_c_while_another_process_migrates_ends_quietly_and_makes_no_table(tmp_path):
    folder = DataFolder(tmp_path / "data")
    folder.claim(demo=True)
    with folder_locks.migrating(folder), starting_site("demo", folder.path) as site:
        wait_for(folder.database.exists)
        site.process.send_signal(signal.SIGINT)
        assert (site.process.wait(60), site.output) == (0, "")
    assert b"CREATE TABLE" not in folder.database.read_bytes()
