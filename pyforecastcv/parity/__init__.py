"""Prove that a result equals R's: live where R is installed, from records where it is not."""

from .checking import assert_matches_r, run_r
from .records import MissingRecordError
from .session import RError

__all__ = ["MissingRecordError", "RError", "assert_matches_r", "run_r"]
