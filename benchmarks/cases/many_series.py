"""cross_validate beside statsforecast, and screen beside a loop over pairs in statsmodels."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

import pyforecastcv as fc

from ..case import Case, Data, MakeData, Python

LENGTH, H, INITIAL = 200, 12, 20
# statsforecast uses only the origins whose whole horizon lies in the data.
WINDOWS = LENGTH - H - INITIAL


def long_table(count: int) -> MakeData:
    """Monthly walks in the unique_id / ds / y convention."""

    def make(rng: np.random.Generator) -> Data:
        columns = {
            "unique_id": pd.Index([f"s{j:06}" for j in range(count)]).repeat(LENGTH),
            "ds": np.tile(pd.date_range("2000-01", periods=LENGTH, freq="MS"), count),
            "y": 100 + rng.normal(size=(count, LENGTH)).cumsum(axis=1).ravel(),
        }
        return {"frame": pd.DataFrame(columns)}

    return make


def wide_table(count: int) -> MakeData:
    """Independent walks, but for the second, which follows the first."""

    def make(rng: np.random.Generator) -> Data:
        values = rng.normal(size=(LENGTH, count)).cumsum(axis=0)
        values[:, 1] = values[:, 0] + rng.normal(scale=0.3, size=LENGTH)
        return {"frame": pd.DataFrame(values)}

    return make


def their_forecasts(frame: pd.DataFrame, h: int = H) -> pd.DataFrame:
    from statsforecast import StatsForecast
    from statsforecast.models import RandomWalkWithDrift

    models = StatsForecast([RandomWalkWithDrift()], "MS")
    return models.cross_validation(h, frame, n_windows=LENGTH - h - INITIAL)


def their_metrics(frame: pd.DataFrame) -> pd.DataFrame:
    from utilsforecast.evaluation import evaluate
    from utilsforecast.losses import mae, mape, rmse

    return evaluate(their_forecasts(frame, 1).drop(columns="cutoff"), [rmse, mae, mape])


def cointegrated_pairs(frame: pd.DataFrame) -> Any:
    from statsmodels.stats.multitest import multipletests
    from statsmodels.tsa.stattools import coint

    pairs = np.array(list(combinations(frame, 2)))
    pvalues = [coint(frame[y], frame[x], maxlag=4)[1] for y, x in pairs]
    return pairs[multipletests(pvalues, method="fdr_by")[0]]


def whole_horizons(table: pd.DataFrame) -> Any:
    return table.loc[table["cutoff"].isin(table["cutoff"].unique()[:WINDOWS]), "forecast"].values


def cases() -> Iterator[Case]:
    for count, target in ((10, 2), (1_000, 20)):
        size = f"{count:,} series of {LENGTH}"
        yield Case(
            f"`cross_validate` with drift, h = {H}, {size}",
            long_table(count),
            lambda frame: fc.cross_validate(frame, fc.rwf, H, initial=INITIAL, drift=True),
            Python("statsforecast", their_forecasts, view=lambda table: table["RWD"].values),
            target=target,
            view=whole_horizons,
        )
        yield Case(
            f"`cross_validate` with metrics, h = 1, {size}",
            long_table(count),
            lambda frame: fc.cross_validate(
                frame, fc.rwf, initial=INITIAL, metrics=True, drift=True
            ),
            Python(
                "statsforecast and utilsforecast",
                their_metrics,
                view=lambda table: table.loc[table["metric"] == "rmse", "RWD"].values,
            ),
            view=lambda table: table["RMSE"].values,
        )
    for count in (5, 50):
        yield Case(
            f"`screen`, all pairs of {count} series of {LENGTH}",
            wide_table(count),
            fc.screen,
            Python("statsmodels `coint`", cointegrated_pairs, view=np.ravel),
            view=lambda table: table.loc[table["verdict"] != "none", ["y", "x"]].values.ravel(),
        )
