from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from made_up import model_of

from wordregions import InputError
from wordregions.views.canvas import save_plot

AWKWARD = [r"$\frac{$", "_a$b$", "<b>&\x01"]


def test_each_usage_is_a_dot_of_its_sense():
    model = model_of({"sense": [0] * 5 + [1] * 3 + [-1]})
    figure = model.plot("Bank")
    dots = np.concatenate([each.get_offsets() for each in figure.axes[0].collections])
    assert dots.tolist() == model._lexicon["bank"].sketch.coordinates[:, :2].tolist()
    assert figure.legends[0].texts[1].get_text() == "#1 name 1  (3 occurrences)"
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_a_timeline_shows_gaps_and_thin_periods():
    model = model_of({"year": [1900] * 12 + [1910] * 12 + [1950] * 2, "sense": [0] * 21 + [1] * 5})
    [axes] = model.plot_timeline("bank", by="year", bins=10).axes
    line, solid, hollow = axes.lines[:3]
    assert list(line.get_ydata()) == [1, 0.75, 0] and np.diff(line.get_xdata()) == pytest.approx([1, 4])
    assert (len(solid.get_xdata()), len(hollow.get_xdata()), hollow.get_markerfacecolor()) == (2, 1, "white")


def test_the_frequency_falls_to_zero_only_where_the_corpus_lacks_the_word():
    """The word is absent in 1910, and occurs but is not sampled in 1930."""
    words, years = ["bank", "shore", "bank", "bank", "bank"], [1900, 1910, 1920, 1930, 1940]
    corpus = pd.DataFrame({"word": words, "year": years, "sense": 0})
    shares, frequencies = model_of(corpus.query("year != 1930"), corpus).plot_timeline("bank").axes
    assert list(shares.lines[0].get_xdata()) == [1900, 1920, 1940]
    assert frequencies.lines[0].get_xydata().tolist() == [[1900, 1e4], [1910, 0], [1920, 1e4], [1940, 1e4]]


def test_text_stays_text_in_every_format(tmp_path):
    figure = model_of({"word": "$x$", "$by$": AWKWARD, "sense": 0}).plot_timeline("$x$", "$by$")
    for name, start in {"a.png": b"\x89PNG", "a.PDF": b"%PDF", "a.svg": b"<?xml"}.items():
        save_plot(figure, tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    texts = {each.text for each in ElementTree.parse(tmp_path / "a.svg").iter()}
    assert {*AWKWARD[:2], r"<b>&\u0001", "“$x$” by $by$"} <= texts
    assert b"/Type3" not in (tmp_path / "a.PDF").read_bytes()
    with pytest.raises(InputError, match="must end in one of"):
        save_plot(figure, tmp_path / "a.doc")


def test_a_character_that_no_font_has_is_said(caplog):
    model_of({"word": "\U0010fffd", "sense": [0]}).plot("\U0010fffd")
    assert "No installed font has" in caplog.text
