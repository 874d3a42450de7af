"""Forecasters and fitted models."""
