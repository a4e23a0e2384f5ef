"""Each call here would run for hours if it could not be stopped."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import nimprove

WARD = Path(__file__).parents[2] / "proofs" / "ward.thm"


@pytest.mark.parametrize(
    "call",
    [
        lambda: nimprove.Game("0.6", max_heap=10**9).periods(),
        lambda: nimprove.Game("grundy").nim_values(10**8),
        lambda: nimprove.verify(WARD, {"c": "3..10^5"}, engine="exact"),
        lambda: nimprove.table("params n\nrange n = 10^8..10^9\ngame grundy", "g(n)"),
        lambda: nimprove.discover("{a, b, c}", timeout=10**5),
    ],
)
def test_ctrl_c_stops_a_call(call):
    # The timer's thread can send the signal only if the call has released the GIL.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()


def test_an_exception_from_progress_stops_the_call_and_leaves_the_game_whole():
    def give_up(line):
        raise TimeoutError(line)

    game = nimprove.Game("grundy")
    with pytest.raises(TimeoutError, match=r"at heap \d+"):
        game.nim_values(10**8, progress=give_up)
    assert (game.nim_values(20_000) == nimprove.Game("grundy").nim_values(20_000)).all()
    with pytest.raises(TimeoutError, match="ward"):
        nimprove.verify(WARD, {"c": "3..10^5"}, engine="exact", progress=give_up)


def test_python_ends_while_a_daemon_thread_is_in_a_call():
    script = """
import threading, nimprove
begun = threading.Event()
call = lambda: nimprove.Game("grundy").nim_values(10**8, progress=lambda _: begun.set())
threading.Thread(target=call, daemon=True).start()
begun.wait()
"""
    ending = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (ending.returncode, ending.stderr) == (0, b"")


def test_ctrl_c_does_not_wait_for_work_that_cannot_stop(tmp_path):
    # To open a pipe that has no writer takes for ever, and heeds no request to stop.
    os.mkfifo(tmp_path / "pipe")
    script = """
import os, pathlib, signal, sys, threading, nimprove
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    nimprove.prove(pathlib.Path("pipe"))
except KeyboardInterrupt:
    print(nimprove.Game([2, 5, 7]).periods().period)
    sys.exit(7)
"""
    ending = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=tmp_path)
    assert (ending.returncode, ending.stdout, ending.stderr) == (7, b"22\n", b"")
