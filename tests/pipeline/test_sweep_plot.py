"""A sweep as a figure."""

from itertools import product

import numpy as np
import pytest

from lexspec import InputError
from lexspec.pipeline.render.page import image_bytes
from lexspec.pipeline.render.sweep_plot import MOST_POINTS, sweep_figure


def rows_of(score, seeds=(0,), **swept):
    rows = []
    for *values, seed in product(*swept.values(), seeds):
        job = dict(zip(swept, values, strict=True)) | {"seed": seed}
        value = score(job)
        ends = {"low": value - 5, "high": value + 4, "baseline": 40.0}
        rows.append({"sweep": "s", **job, "benchmark": "simlex", "value": value, **ends})
    return rows


def test_a_numeric_setting_gives_curves_with_a_band_over_seeds():
    swept = {"model": ["a", "b"], "kind": ["x", "y"], "ratio": [0.5, 0.2, 0.3]}
    rows = rows_of(lambda job: 100 * job["ratio"] + job["seed"], seeds=(0, 2, 4), **swept)
    figure = sweep_figure([rows[0] | {"value": 99.0}, *rows])  # a seed that ran again
    assert [panel.get_title() for panel in figure.axes] == ["kind=x", "kind=y"]
    first, _, baseline = figure.axes[0].lines
    np.testing.assert_allclose(first.get_xydata(), [[0.2, 22], [0.3, 32], [0.5, 52]])
    band = figure.axes[0].collections[0].get_paths()[0].vertices
    assert (band[:, 1].min(), band[:, 1].max(), baseline.get_ydata()[0]) == (20, 54, 40)
    assert [text.get_text() for text in figure.legends[0].texts] == ["a", "b", "input"]


def test_other_sweeps_give_points_with_intervals_and_names_stay_text():
    figure = sweep_figure(rows_of(lambda job: 60.0, model=["a", r"$\oops{$"]))
    (panel,) = figure.axes
    assert panel.collections[0].get_segments()[1].tolist() == [[55, 1], [64, 1]]
    assert "95% interval" in figure.get_supxlabel()
    assert image_bytes(figure, "pdf").startswith(b"%PDF")


def test_what_cannot_be_drawn_is_refused():
    rows = rows_of(lambda job: 1.0, model=[f"m{n}" for n in range(MOST_POINTS + 1)])
    with pytest.raises(InputError, match="too many"):
        sweep_figure(rows)
    with pytest.raises(InputError, match="no score"):
        sweep_figure([rows[0] | {"value": None}])
