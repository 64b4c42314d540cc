"""Timing things side by side."""

import statistics
import subprocess
import sys
import time
from dataclasses import dataclass

# The child reports its own peak: what `wait4` reports includes the parent's memory at the fork.
_PEAK = (
    "import atexit, re, sys; atexit.register(lambda: print('peak', "
    r"re.search(r'VmHWM:\s*(\d+)', open('/proc/self/status').read())[1], file=sys.stderr))"
    "\n"
)


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    figure: float
    unit: str = "×"

    def __str__(self):
        decimals = 0 if self.figure >= 20 else 1 if self.figure >= 2 else 2
        return f"| {self.work} | {self.measured} | {self.figure:.{decimals}f}{self.unit} |"


def slower(work, ours, peer):
    return Row(work, f"{ours:.3g} s against {peer:.3g} s", ours / peer)


def faster(work, ours, peer):
    if ours > peer:
        return Row(work, f"{ours:.3g} s against {peer:.3g} s", ours / peer, "× slower")
    return Row(work, f"{ours:.3g} s against {peer:.3g} s", peer / ours, "× faster")


def medians(*works, repeats=5):
    """Each in turn, round after round, so that a busy moment hits all alike."""
    times = [[] for _ in works]
    for _ in range(repeats):
        for work, taken in zip(works, times, strict=True):
            started = time.perf_counter()
            work()
            taken.append(time.perf_counter() - started)
    return [statistics.median(taken) for taken in times]


def run_python(code, *arguments):
    """A whole new process. Returns its peak memory in MB (Linux) and its output."""
    done = subprocess.run([sys.executable, "-c", _PEAK + code, *map(str, arguments)], capture_output=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr.decode())
    return int(done.stderr.rsplit(b"peak", 1)[1]) * 1024 / 1e6, done.stdout.decode()
