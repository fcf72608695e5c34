"""What soak runs did and measured. To add up runs: `python -m tests.faults.report FILE...`."""

import argparse
import json
import os
import statistics
from collections import Counter, defaultdict
from pathlib import Path

from tests.faults.client import now_ms


class Report:
    def __init__(self):
        self.runs = []
        self.faults, self.checked = Counter(), Counter()
        self.times = defaultdict(list)

    def note(self, what, since, until=None):
        """Record a time, given in epoch milliseconds."""
        self.times[what].append(((until or now_ms()) - since) / 1000)

    def end_run(self, name, passed, seconds, loads):
        load = f"median load average {statistics.median(loads or [0]):.1f}"
        verdict = "Passed" if passed else "FAILED"
        faults = f"{self.faults.total()} faults in {seconds:.0f} s"
        self.runs.append(f"{verdict}: {name}; {faults}; {os.cpu_count()} cores, {load}")

    def save(self, path):
        path.write_text(json.dumps(vars(self)))

    def add(self, path):
        saved = json.loads(path.read_text())
        self.runs += saved["runs"]
        self.faults.update(saved["faults"])
        self.checked.update(saved["checked"])
        for what, times in saved["times"].items():
            self.times[what] += times

    def __str__(self):
        lines = list(self.runs)
        for title, counts in (
            (f"{self.faults.total()} faults", self.faults),
            ("Checked", self.checked),
        ):
            lines += ["", title, *(f"{counts[name]:9,}  {name}" for name in sorted(counts))]
        lines += ["", f"{'Seconds':80}{'count':>7}{'median':>8}{'worst':>8}"]
        for what, times in sorted(self.times.items()):
            lines.append(f"{what:80}{len(times):7}{statistics.median(times):8.2f}{max(times):8.2f}")
        return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.report", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="written by the soak's --save")
    total = Report()
    for path in parser.parse_args().files:
        total.add(path)
    print(total)


if __name__ == "__main__":
    main()
