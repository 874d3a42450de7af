"""pyforecastcv cv: which forecaster does best on the data's own past?"""

import argparse

from .methods import (
    BENCHMARKS,
    METHODS,
    METHODS_HELP,
    add_method_options,
    check_options,
    implied_methods,
)
from .options import add_input_options, read_responses
from .output import add_output_options, print_blocks, print_json, write_table
from .start_up import skip_compiling_if_small

_MODEL_INITIAL = 20
_EXAMPLES = """\
One series is compared horizon by horizon, and --output gets the error matrices, as tsCV gives
them. Several are compared series by series, and --output gets each one's metrics.

examples:
  pyforecastcv cv --example ausair --h 4
  pyforecastcv cv sales.csv --y Sales --h 12 --method drift --method snaive --output errors.csv"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"{METHODS_HELP}\n\n{_EXAMPLES}"
    add = parser.add_argument
    add("--y", action="append", default=[], metavar="COL", help="a series (default: every one)")
    add("--h", type=int, default=1, metavar="N", help="the longest horizon (default: 1)")
    add(
        "--method",
        action="append",
        choices=METHODS,
        metavar="NAME",
        help="see below; repeat to compare (default: naive, drift, mean and, with seasons, snaive)",
    )
    add("--initial", type=int, metavar="N", help="origins to skip (default: 0, or 20 for models)")
    add("--window", type=int, metavar="N", help="train on the last N rows (default: on all)")
    add("--jobs", type=int, default=1, metavar="N", help="processes, or -1 for all (default: 1)")
    add_method_options(parser)
    add_input_options(parser)
    add_output_options(parser, "the errors")


def run(arguments: argparse.Namespace) -> None:
    check_options(arguments.method or implied_methods(arguments), arguments)
    data, names = read_responses(arguments, arguments.y)
    period = round(data.summary.frequency)
    has_seasons = period > 1 and min(data.summary.rows // 2, arguments.window or period) >= period
    defaults = ["naive", "drift", "mean", *["snaive"] * has_seasons, *implied_methods(arguments)]
    methods = list(dict.fromkeys(arguments.method or defaults))
    if arguments.initial is None:
        # A model's first folds have so few rows that their errors would swamp the rest.
        is_fragile = not arguments.window and not BENCHMARKS.issuperset(methods)
        arguments.initial = min(_MODEL_INITIAL, data.summary.rows // 2) if is_fragile else 0
    if BENCHMARKS.issuperset(methods):
        skip_compiling_if_small(arguments, data.frame.size)
    from .comparison import compare_by_horizon, compare_by_series

    if len(names) == 1:
        comparison = compare_by_horizon(data.frame, names[0], methods, arguments)
    else:
        comparison = compare_by_series(data.frame, names, methods, period, arguments)
    if arguments.output:
        write_table(comparison.table(), arguments.output)
    if arguments.json:
        settings = {name: getattr(arguments, name) for name in ("x", "h", "initial", "window")}
        print_json({**settings, **comparison.document, "data": data.summary.to_dict()})
    else:
        print_blocks([*comparison.blocks, str(data.summary)])
