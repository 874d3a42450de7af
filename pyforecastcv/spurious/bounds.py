"""Critical values for the tests of a relation in levels.

They are the output of tools/simulate_bounds.py. For m regressors and controls, a bound is
-sqrt(a + b * m), with (a, b) from the last row whose length the sample reaches.
"""

import math

LEVELS = {False: (0.055, 0.015, 0.01), True: (0.055, 0.025)}
"""How often each test passes a random walk, by whether x holds a trend. Together, about 7%."""

_WITHOUT_TREND = {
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
_WITH_TREND = {
    20: ((12.58, -0.13), (19.86, 4.28)),  # 0.02
    26: ((11.61, 0.12), (18.15, 4.23)),  # 0.07
    36: ((11.70, 0.03), (17.38, 3.82)),  # 0.11
    50: ((11.30, -0.02), (16.56, 3.43)),  # 0.05
    64: ((11.24, 0.02), (16.36, 3.21)),  # 0.08
    100: ((8.61, 0.01), (12.69, 3.17)),  # 0.08
    144: ((8.58, 0.00), (12.54, 2.94)),  # 0.04
    196: ((8.70, 0.00), (12.57, 2.85)),  # 0.05
    400: ((8.84, 0.03), (12.73, 2.63)),  # 0.06
    1000: ((9.06, 0.00), (12.83, 2.62)),  # 0.06
}


def bounds(n: int, m: int, has_trend: bool) -> list[float]:
    """The tests' bounds for n observations, and m regressors and controls."""
    table = _WITH_TREND if has_trend else _WITHOUT_TREND
    row = table[max(length for length in table if length <= n)]
    return [-math.sqrt(a + b * m) for a, b in row]
