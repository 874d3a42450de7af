"""Tables of many series for the tests."""

import numpy as np
import pandas as pd


def walks(count, length, seed=0):
    """A wide table of independent monthly walks, called s0, s1 and so on."""
    values = 100 + np.random.default_rng(seed).normal(size=(length, count)).cumsum(axis=0)
    dates = pd.date_range("2001-01-01", periods=length, freq="MS", name="ds")
    return pd.DataFrame(values.round(3), dates, [f"s{j}" for j in range(count)])


def melted(wide):
    """The observed values of a wide table as a long one, with its rows shuffled."""
    long = wide.reset_index().melt("ds", var_name="unique_id", value_name="y")
    return long.dropna().sample(frac=1, random_state=0)


def ragged():
    """Series that start late, end early and skip months."""
    wide = walks(4, 40)
    wide.iloc[:7, 1] = wide.iloc[-5:, 2] = wide.iloc[[15, 16, 30], 3] = np.nan
    return wide
