"""Autocorrelation, residual, unit-root and cointegration tests."""
