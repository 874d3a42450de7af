"""Writing files so that a failure leaves the old one whole."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same file name, which replaces `path` on success."""
    target = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".pyforecastcv-", dir=target.parent) as folder:
        scratch = Path(folder, path.name)
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
