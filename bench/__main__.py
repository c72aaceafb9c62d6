"""Run the benchmarks that need no outside file, or one of the solver's that does."""

import argparse
import sys

from bench import floods, serving, solver

_SERVING = {
    "move-cost": serving.move_cost,
    "latency": serving.latency,
    "long-calls": serving.long_calls,
    "memory": serving.memory,
    "throughput": serving.throughput,
    "refusals": floods.refusals,
    "floods": floods.floods,
}
_SOLVER = ("decided", "limits")

if sys.argv[1:2] == ["solver"]:
    solver.main(sys.argv[2:])
else:
    parser = argparse.ArgumentParser(
        "python -m bench", description=__doc__, epilog="For the solver's, see `solver --help`."
    )
    parser.add_argument("name", nargs="?", choices=_SERVING, help="default: all")
    chosen = parser.parse_args().name
    for name in [chosen] if chosen else _SERVING:
        _SERVING[name]()
    for name in () if chosen else _SOLVER:
        solver.main([name])
