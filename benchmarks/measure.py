"""Runs a command, and measures it."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

OURS = [sys.executable, "-m", "spacy_msi"]


class Run(NamedTuple):
    seconds: float
    megabytes: int
    output: str


def run(*command: object) -> Run:
    started = time.perf_counter()
    with subprocess.Popen(
        [*map(str, command)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = 0
    if status:
        sys.exit(f"{command} failed:\n{output}")
    return Run(time.perf_counter() - started, usage.ru_maxrss // 1024, output)


def fastest(times: int, *command: object) -> Run:
    return min(run(*command) for _ in range(times))
