"""Timing that the benchmarks share."""

import os
import subprocess
import time


def timed_child(command, **options):
    """A command's seconds, and its peak memory in MB."""
    started = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, **options).pid, 0)
    assert status == 0, command
    return time.perf_counter() - started, usage.ru_maxrss / 1000
