"""Optional dependencies."""

import importlib
from types import ModuleType


def import_extra(module: str, extra: str) -> ModuleType:
    """Import `module`, or say how to install the extra that brings it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This needs {module.partition('.')[0]}, from the {extra!r} extra. Install it with "
            f'pip install ".[{extra}]" in the project\'s folder, or with '
            f'pip install "pyforecastcv[{extra}]" now that pyforecastcv is installed.',
            name=error.name,
        ) from error
