"""pyforecastcv verify: the detector here and in the user's own R."""

import argparse
from typing import TYPE_CHECKING

from ..support.display import Block
from .options import add_input_options, add_regression_options, read_regression
from .output import add_output_options, print_blocks, print_json
from .start_up import skip_compiling_if_small

if TYPE_CHECKING:
    from ..parity.verification import Verification

_EXAMPLES = """\
It needs R with the forecast package, through Rscript on the PATH or through rpy2. The exit status
is 0 if the numbers match, 1 if they differ, and 2 if they could not be compared.

examples:
  pyforecastcv verify --example uschange
  pyforecastcv verify sales.csv --y Sales --x Price --h 3"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add_regression_options(parser)
    parser.add_argument(
        "--rtol", type=float, default=1e-10, help="as a share of the data's scale (default: 1e-10)"
    )
    add_input_options(parser)
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    data = read_regression(arguments)
    skip_compiling_if_small(arguments, data.frame.size)
    from ..parity.session import RError
    from ..parity.verification import verify

    y, x = data.frame.iloc[:, 0], data.frame.iloc[:, 1:]
    try:
        result = verify(y, x, arguments.h, arguments.initial, arguments.rtol)
    except RError as error:
        raise OSError(error) from error
    if arguments.json:
        print_json(result.to_dict() | {"data": data.summary.to_dict()})
    else:
        print_blocks([*_blocks(result), str(data.summary)])
    return 0 if result.matches else 1


def _blocks(result: "Verification") -> list[Block]:
    import pandas as pd

    their_r = "R {R} with forecast {forecast}".format(**result.versions)
    headline = f"The numbers {'match' if result.matches else 'DO NOT MATCH'} those of {their_r}."
    table = result.table().set_index("quantity").rename_axis(None)
    for name in ("largest_difference", "allowed"):
        table[name] = table[name].map("{:.2g}".format, na_action="ignore")
    sides = pd.DataFrame({"here": result.ours, "R": result.theirs}, dtype=object)
    blocks: list[Block] = [headline, table, sides.astype(str)]
    if result.departure:
        blocks.append(f"This is a documented departure from R. {result.departure}")
    elif not result.matches:
        blocks.append(
            "No documented departure from R explains this. Nearly collinear regressors cost both "
            "sides digits, which --rtol can allow for. Please report any other case."
        )
    return blocks
