"""One-step regression errors from polars-ds and polars-ols."""

from collections.abc import Callable

import numpy as np
import polars as pl
import polars_ds
import polars_ols

from pyforecastcv.support.arrays import Floats


def as_frame(y: Floats, x: Floats) -> pl.DataFrame:
    return pl.DataFrame({"y": y, **{f"x{j}": column for j, column in enumerate(x.T)}})


def ds_coefficients(frame: pl.DataFrame, window: int | None, first: int) -> Floats:
    """A row for each origin, with the intercept last."""
    names = frame.columns[1:]
    if window:
        fits = polars_ds.rolling_lin_reg(*names, target="y", window_size=window, add_bias=True)
    else:
        fits = polars_ds.recursive_lin_reg(*names, target="y", start_with=first, add_bias=True)
    lists = frame.select(fits.struct.field("coeffs")).to_series()
    return lists.list.to_array(len(names) + 1).to_numpy()


def ols_coefficients(frame: pl.DataFrame, window: int | None, first: int) -> Floats:
    """A rolling fit. A window as long as the data makes it an expanding one."""
    # Its default policy for nulls takes time in proportion to the window, at every row.
    options = polars_ols.RollingKwargs(
        window_size=window or len(frame), min_periods=first, null_policy="drop"
    )
    return _from_ols(frame, polars_ols.compute_rolling_least_squares, rolling_kwargs=options)


def rls_coefficients(frame: pl.DataFrame, window: int | None, first: int) -> Floats:
    """Recursive least squares from a diffuse start. It has no rolling form."""
    options = polars_ols.RLSKwargs(initial_state_covariance=1e6)
    return _from_ols(frame, polars_ols.compute_recursive_least_squares, rls_kwargs=options)


def one_step_errors(frame: pl.DataFrame, coefficients: Floats, first: int) -> Floats:
    """Laid out as tsCV's, from origin `first` on."""
    data, fits = frame.to_numpy()[first:], coefficients[first - 1 : -1]
    errors = np.full(len(frame), np.nan)
    errors[first - 1 : -1] = (
        data[:, 0] - np.einsum("tj,tj->t", data[:, 1:], fits[:, :-1]) - fits[:, -1]
    )
    return errors


def _from_ols(frame: pl.DataFrame, compute: Callable[..., pl.Expr], **options: object) -> Floats:
    fits = compute("y", *frame.columns[1:], add_intercept=True, mode="coefficients", **options)
    return frame.select(fits.alias("fit")).unnest("fit").to_numpy()
