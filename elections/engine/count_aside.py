"""Runs a second count in a process of its own, so that it slows nothing else down."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, cast

from elections.engine.profile import Profile
from elections.engine.result import Count
from elections.engine.second_count import SecondCount, second_count
from foundation.messages import InputError, Message, _


def second_count_aside(profile: Profile, first: Count, time_limit: float) -> SecondCount:
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        request, reply = cast(IO[bytes], child.stdin), cast(IO[bytes], child.stdout)
        pickle.dump((profile, first, time_limit), request)
        request.flush()
        answer = reply.read()
    if not answer:
        raise InputError(_("The second count stopped. The server may have too little memory."))
    outcome: SecondCount | Message = pickle.loads(answer)
    if isinstance(outcome, Message):
        raise InputError(outcome.template, line=None, **outcome.values)
    return outcome


def _stop_with_parent() -> None:
    """The pipe closes even when the parent is killed."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGINT)


def _answer() -> None:
    profile, first, time_limit = pickle.load(sys.stdin.buffer)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    outcome: SecondCount | Message
    try:
        outcome = second_count(profile, first, time_limit)
    except InputError as error:
        outcome = error.cause
    sys.stdout.buffer.write(pickle.dumps(outcome))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        _answer()
