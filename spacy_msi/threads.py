"""Who gets the cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_MOST_THREADS = 4
_controller = cache(ThreadpoolController)


def one_blas_thread() -> AbstractContextManager[object]:
    """On our small matrices BLAS's threads only wait for each other, worst on a busy machine."""
    return _controller().limit(limits=1, user_api="blas")


def in_threads(
    work: Callable[[_Item], _Result], items: Sequence[_Item], worth_it: bool = True
) -> list[_Result]:
    """NumPy releases the interpreter's lock, so work on large arrays goes faster side by side."""
    if not worth_it:
        return [work(item) for item in items]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return list(pool.map(work, items))


def together(
    first: Callable[[], _Item], second: Callable[[], _Result], worth_it: bool
) -> tuple[_Item, _Result]:
    if not worth_it:
        return first(), second()
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(second)
        return first(), other.result()
