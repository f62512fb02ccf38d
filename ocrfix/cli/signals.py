"""Ending a command in good order when it is interrupted or told to stop."""

import _thread
import os
import signal
import sys
import threading
from typing import Any

_received: list[int] = []


def unwind_on_signals() -> None:
    """Let SIGTERM and SIGHUP clean up as Ctrl-C does. One that is ignored stays ignored."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    sys.unraisablehook = _interrupt_again


def interruption(error: BaseException) -> int | None:
    """The signal behind an error, if any. Compiled code turns an interrupt into other errors."""
    if _received:
        return _received[0]
    return signal.SIGINT if isinstance(error, KeyboardInterrupt) else None


def leave_threads_behind(ending: SystemExit) -> None:
    """After a signal, end at once: Python would wait for the sections that are still at work."""
    if _received and isinstance(ending.code, int):
        from ocrfix.threads import THREAD_NAME

        if any(thread.name.startswith(THREAD_NAME) for thread in threading.enumerate()):
            os._exit(ending.code)


def _interrupt(number: int, frame: object) -> None:
    _received.append(number)
    raise KeyboardInterrupt


def _interrupt_again(unraisable: Any) -> None:
    """An interrupt is lost where it meets a finaliser, or a callback of the compiler."""
    if _received and isinstance(unraisable.exc_value, KeyboardInterrupt):
        timer = threading.Timer(0.05, _thread.interrupt_main, _received[:1])
        timer.daemon = True
        timer.start()
    else:
        sys.__unraisablehook__(unraisable)
