"""Timing things side by side."""

import statistics
import subprocess
import sys
import time
from dataclasses import dataclass

import numpy as np
import pandas as pd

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
    target: float
    unit: str = "×"
    at_least: bool = False

    def __str__(self):
        met = self.figure >= self.target if self.at_least else self.figure <= self.target
        figure = f"{self.figure:.0f}" if self.figure >= 20 else f"{self.figure:.2f}"
        target = f"{'≥' if self.at_least else '≤'} {self.target:g}{self.unit}"
        return f"| {self.work} | {self.measured} | {figure}{self.unit} | {target} | {'yes' if met else '**no**'} |"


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


def regression(rows, features):
    rng = np.random.default_rng(0)
    x = rng.standard_normal((rows, features))
    x *= rng.uniform(1, 100, features)
    x += rng.uniform(0, 100, features)
    return x, x @ rng.normal(size=features) + 50 * rng.normal(size=rows)


def write_csv(path, rows, messy=False):
    """20 columns with four decimals."""
    x, y = regression(rows, 19)
    frame = pd.DataFrame(np.column_stack([x, y]).round(4), columns=[*(f"x{n}" for n in range(19)), "y"])
    if not messy:
        frame.to_csv(path, index=False)
        return path
    frame.insert(0, "shop", np.random.default_rng(1).choice(["North", "South", "East"], rows))
    lines = frame.to_csv(index=False, sep=";", decimal=",", lineterminator="\n").split("\n")
    for place, row in enumerate(range(rows // 7, rows, rows // 6), 1):
        fields = lines[row].split(";")
        fields[place] = "ask Sam"
        lines[row] = ";".join(fields)
    path.write_text("Invented sales figures\n" + "\n".join(lines))
    return path
