"""Workers on this machine.

Each has a pipe of its own. `ProcessPoolExecutor` shares one, so it gives up on all workers when one
dies, and waits for ever if that one was in the middle of a result.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import srsly

from .workers import WorkersLost, call

# What a worker needs in bytes, and for each language, of which forks share about half.
_WORKER, _LANGUAGE = 500e6, 130e6


def default_jobs(batches: int, languages: int) -> int:
    """A worker for each core, as far as there is work for them and half the memory holds them."""
    cores, memory = os.cpu_count() or 1, 8e9
    if sys.platform != "win32":
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
        # A container may have less of both than its machine.
        with suppress(OSError, ValueError):
            quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
            cores = min(cores, -(-quota // period))
        with suppress(OSError, ValueError):
            memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    shared = 0.5 * _LANGUAGE * languages * _can_fork()
    room = (memory / 2 - shared) / (_WORKER + _LANGUAGE * languages - shared)
    return max(min(cores, int(room), batches // 2), 1)


def _can_fork() -> bool:
    """A fork shares what is loaded and starts at once, but is unsafe beside other threads."""
    for thread in threading.enumerate():
        if type(thread).__module__.startswith("rich."):
            thread.join(0.1)  # a progress bar that has just been closed
    return sys.platform == "linux" and threading.active_count() == 1


class Processes:
    """A lost worker is not replaced, since the usual cause is a lack of memory."""

    def __init__(self, count: int, load: Callable[[], object], may_fork: bool = True) -> None:
        """`load` loads what the workers can share."""
        context: Any = multiprocessing.get_context("fork" if may_fork and _can_fork() else "spawn")
        if context.get_start_method() == "fork":
            load()
        self._processes = []
        self._pipes: dict[Any, str] = {}  # of the living workers, with the work that each has
        self._idle: SimpleQueue[Any] = SimpleQueue()
        for _ in range(count):
            ours, theirs = context.Pipe()
            self._processes.append(context.Process(target=_serve, args=(theirs,), daemon=True))
            self._processes[-1].start()
            theirs.close()
            self._pipes[ours] = ""
            self._idle.put(ours)
        self._threads = ThreadPoolExecutor(count)

    def size(self) -> int:
        return len(self._pipes)

    def share(self, data: bytes) -> bytes:
        return data

    def submit(self, name: str, shared: bytes, item: bytes) -> Future[bytes]:
        return self._threads.submit(self._run, name, shared, item)

    def _run(self, name: str, shared: bytes, item: bytes) -> bytes:
        while pipe := self._idle.get():
            try:
                pipe.send((name, b"" if self._pipes[pipe] == name else shared, item))
                has_failed, result = pipe.recv(), pipe.recv_bytes()
            except (EOFError, OSError):
                del self._pipes[pipe]
                if not self._pipes:
                    break
                continue
            self._pipes[pipe] = "" if has_failed else name
            self._idle.put(pipe)
            if has_failed:
                raise srsly.pickle_loads(result)
            return bytes(result)
        self._idle.put(None)  # wakes the next that waits for a worker
        raise WorkersLost(
            "All workers were killed, perhaps for lack of memory. Try again with fewer --jobs."
        )

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.join()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends us
    gc.freeze()  # a collection would copy the pages that are shared with it
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            request = pipe.recv()
            try:
                has_failed, result = False, call(*request)
            except Exception as error:
                error.add_note(traceback.format_exc())
                has_failed, result = True, srsly.pickle_dumps(error)
            pipe.send(has_failed)
            pipe.send_bytes(result)
            del result


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
