"""Plumbing shared by every layer: errors, limits, printing, progress and files."""
