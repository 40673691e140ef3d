"""What the references' benchmark scripts share. It times as tests/bench/measure.js does."""

import json
import statistics
import time
from importlib.metadata import version


def measure_time(work):
    """The median milliseconds of work(repeat) after a warm-up, and its last result."""
    times, start_time = [], time.perf_counter()
    while len(times) < 2 or (len(times) < 31 and time.perf_counter() - start_time < 1.5):
        start = time.perf_counter()
        result = work(len(times))
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median_high(times[1:]), result


def print_result(ms, quality, package):
    print(json.dumps({"ms": ms, "quality": quality, "version": f"{package} {version(package)}"}))
