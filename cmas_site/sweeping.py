"""How often a process looks for garbage."""

import atexit
import gc


def sweep_seldom() -> None:
    """Loading Django or numba makes many lasting objects.

    Sweeping them as they load, and again at exit, would take longer than counting a city.
    """
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
