"""Runs a command, and measures it."""

import subprocess
import sys
from typing import NamedTuple

OURS = [sys.executable, "-m", "spacy_msi"]


class Run(NamedTuple):
    seconds: float
    megabytes: int
    output: str


# A child's peak memory starts at its parent's, so a small process starts the command.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{time.perf_counter() - started} {usage.ru_maxrss // 1024}", end="")
sys.exit(bool(status))
"""


def run(*command: object) -> Run:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launch, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout}")
    output, _, figures = done.stdout.rpartition("\n")
    seconds, megabytes = figures.split()
    return Run(float(seconds), int(megabytes), output)


def fastest(times: int, *command: object) -> Run:
    return min(run(*command) for _ in range(times))
