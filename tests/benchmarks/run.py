"""`make bench`: `python -m tests.benchmarks.run [MEASURE ...]`. It needs two idle cores."""

import json
import sys
from pathlib import Path

from tests.benchmarks import chart
from tests.benchmarks.measures import MEASURES
from tests.benchmarks.rig import LOAD_CORE, SERVER_CORE, install_packages

OUTPUT = Path(__file__).parents[2] / "build"


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [rounded(each) for each in value]
    return round(value, 2) if isinstance(value, float) else value


def main(names):
    known = {measure.__name__: measure for measure in MEASURES}
    if unknown := set(names) - set(known):
        sys.exit(f"there is no measure {min(unknown)}; they are {', '.join(known)}")
    if SERVER_CORE == LOAD_CORE:
        sys.exit("the benchmark needs two cores")
    install_packages()
    figures = {}
    for name in names or known:
        figures[name] = rounded(known[name]())
        print(name, json.dumps(figures[name]), flush=True)
        (OUTPUT / "bench.json").write_text(json.dumps(figures, indent=1))
    if not names:
        (OUTPUT / "performance.svg").write_text(chart.draw(figures))
    print(f"The figures are in {OUTPUT}.")


if __name__ == "__main__":
    main(sys.argv[1:])
