"""Errors that callers can catch and warnings that they can filter."""

import sys
import warnings


class TooShortError(ValueError):
    """There are too few observations. The message says how many are needed."""


class ForecastWarning(UserWarning):
    """The base class of this package's warnings."""


class DataWarning(ForecastWarning):
    """Some of the data was left out, or little of it decides the result."""


class FoldWarning(ForecastWarning):
    """Some cross-validation folds failed, warned or were rank-deficient."""


class FitWarning(ForecastWarning):
    """A fit is rank-deficient, did not converge, or reached the unit circle."""


def require_observations(have: int, need: int, purpose: str) -> None:
    """Raise TooShortError unless there are `need` observations for `purpose`."""
    if have < need:
        noun = "observation" if need == 1 else "observations"
        raise TooShortError(f"{purpose} needs at least {need} {noun}, but has {have}.")


def warn(message: str, category: type[ForecastWarning]) -> None:
    """Warn at the first caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("pyforecastcv."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
