"""The study as one picture: how often each method is wrong about each process."""

from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from ..support.extras import import_extra
from ..support.files import replacing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GROUPS = {"none": "Unrelated", "changes": "Changes", "levels": "Related in levels"}


def save_study_figure(study: pd.DataFrame, path: Path) -> None:
    """Draw the result of `run_study`, with one panel per length. The suffix sets the format."""
    wrong = study["percent"].where(study["truth"] != "levels", 100 - study["percent"])
    rows = study[["truth", "process"]].drop_duplicates().set_index("process")["truth"]
    lengths, methods = study["n"].unique(), study["method"].unique()
    size = (3 + 2.5 * len(lengths), 2 + 0.24 * len(rows))
    figure = import_extra("matplotlib.figure", "plot").Figure(size, layout="constrained")
    panels = figure.subplots(1, len(lengths), sharey=True, squeeze=False)[0]
    for panel, n in zip(panels, lengths, strict=True):
        cells = study.assign(wrong=wrong)[study["n"] == n]
        table = cells.pivot(index="process", columns="method", values="wrong")
        _draw_panel(panel, table.loc[rows.index, methods], rows)
        panel.set_title(f"n = {n:,}", fontsize=11)
    for truth, places in rows.reset_index().groupby("truth").groups.items():
        middle, edge = (places[0] + places[-1]) / 2, len(methods) - 0.35
        panels[-1].text(edge, middle, _GROUPS[truth], rotation=270, va="center", fontsize=9)
    figure.suptitle("Percent wrong: a spurious regression endorsed, or a real one missed")
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=110)


def _draw_panel(panel: "Axes", table: pd.DataFrame, truths: pd.Series) -> None:
    panel.imshow(table.to_numpy(), cmap="Reds", vmin=0, vmax=115, aspect="auto")
    for row, cells in enumerate(table.to_numpy()):
        for column, percent in enumerate(cells):
            text = "NA" if pd.isna(percent) else f"{percent:.0f}"
            colour = "white" if percent > 60 else "black"
            panel.text(column, row, text, ha="center", va="center", color=colour, fontsize=8)
        if row and truths.iloc[row] != truths.iloc[row - 1]:
            panel.axhline(row - 0.5, color="black", linewidth=1)
    panel.set_xticks(range(table.shape[1]), table.columns, rotation=40, ha="right", fontsize=9)
    panel.set_yticks(range(len(table)), table.index, fontsize=9)
    panel.tick_params(length=0)
