"""Critical values for the three tests of a relation in levels.

They are the output of tools/simulate_bounds.py. For m regressors and controls, a bound is
-sqrt(a + b * m), with (a, b) from the last row whose length the sample reaches.
"""

import math

LEVELS = (0.055, 0.015, 0.01)
"""How often each test passes when the gap is a random walk. Together they pass about 7%."""

_TABLE = {
    20: ((7.02, -0.19), (15.23, 5.40), (24.31, 5.13)),  # 0.03
    26: ((6.66, -0.08), (14.49, 4.62), (21.99, 4.75)),  # 0.05
    36: ((6.80, -0.10), (13.87, 4.19), (20.68, 4.31)),  # 0.11
    50: ((6.42, -0.04), (13.14, 3.72), (19.88, 3.75)),  # 0.08
    64: ((6.63, -0.06), (13.39, 3.50), (19.79, 3.41)),  # 0.15
    100: ((5.12, -0.01), (10.30, 3.34), (14.93, 3.49)),  # 0.06
    144: ((5.17, -0.01), (10.32, 3.12), (14.57, 3.23)),  # 0.15
    196: ((5.23, 0.00), (10.63, 2.97), (15.03, 3.02)),  # 0.08
    400: ((5.37, 0.00), (10.71, 2.74), (15.25, 2.78)),  # 0.06
    1000: ((5.54, 0.01), (10.98, 2.74), (15.15, 2.74)),  # 0.07
}


def bounds(n: int, m: int) -> list[float]:
    """The three bounds for n observations, and m regressors and controls."""
    row = _TABLE[max(length for length in _TABLE if length <= n)]
    return [-math.sqrt(a + b * m) for a, b in row]
