"""Cross-validation and forecast accuracy."""
