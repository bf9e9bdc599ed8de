"""Runs a command, and prints its exit status, seconds, peak MB and CPU seconds.

A child's peak memory starts at its parent's, so this parent is kept small.
"""

import os
import sys
import time

no_output = (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)
started = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[no_output])
_, status, usage = os.wait4(child, 0)
seconds = time.perf_counter() - started
print(status, seconds, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)
