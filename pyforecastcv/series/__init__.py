"""Time axes, reading and matching users' series, transformations and datasets."""
