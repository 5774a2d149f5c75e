"""Lets a run store its calls in flight before a closed terminal or a job scheduler ends the process."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


@contextlib.contextmanager
def ending_signals_delayed() -> Iterator[Callable[[], bool]]:
    """Holds back the signals that would end the process until the block is over.

    It yields a function that says whether to go on. A signal that the program handles or ignores is left alone.
    """
    received: list[int] = []
    is_main_thread = threading.current_thread() is threading.main_thread()
    delayed = [number for number in _ENDING_SIGNALS if is_main_thread and signal.getsignal(number) == signal.SIG_DFL]
    for number in delayed:
        signal.signal(number, lambda number, _: received.append(number))
    try:
        yield lambda: not received
    finally:
        for number in delayed:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
