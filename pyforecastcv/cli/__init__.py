"""The pyforecastcv command."""
