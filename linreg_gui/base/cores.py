"""Using the machine's cores with threads that sleep while they wait, unlike those of BLAS."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import TypeVar

from linreg_gui.base.progress import checkpoint, stage

Part = TypeVar("Part")
Result = TypeVar("Result")

_is_shared_out = ContextVar("is_shared_out", default=False)


def on_all_cores(work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """In the order of the parts. It pays where the work is NumPy's, which lets other threads run."""
    if len(parts) < 2 or _is_shared_out.get():
        return [work(part) for part in parts]

    def run(part: Part) -> Result:
        _is_shared_out.set(True)
        with stage():
            return work(part)

    pool = ThreadPoolExecutor(min(len(parts), os.cpu_count() or 1))
    try:
        # The context carries the job's cancelling, and how NumPy is to treat overflow.
        futures = [pool.submit(copy_context().run, run, part) for part in parts]
        results: list[Result] = []
        for future in futures:
            checkpoint(len(results) / len(parts))
            results.append(future.result())
        return results
    finally:
        pool.shutdown(cancel_futures=True)
