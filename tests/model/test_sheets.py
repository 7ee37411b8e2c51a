"""Corrections from a concordance that was changed in a spreadsheet."""

import pandas as pd
import pytest
from corrected import senses_by_topic, state

from wordregions import InputError, SenseModel
from wordregions.cli import main

WRITERS = {
    "a.xlsx": lambda frame, path: frame.to_excel(path, index=False),
    "a.csv": lambda frame, path: frame.to_csv(path, index=False, encoding="utf-8-sig"),
    "German.csv": lambda frame, path: frame.assign(note="schön").to_csv(
        path, sep=";", decimal=",", encoding="cp1252"
    ),
    "titled.xlsx": lambda frame, path: frame.rename(columns=str.title).iloc[::-1].to_excel(path, startrow=2),
    "two columns.csv": lambda frame, path: frame[["sense", "id"]].to_csv(path, index=False),
}


def changed(model, **senses):
    frame = model.concordance("plant").astype({"sense": object})
    for topic, sense in senses.items():
        frame.loc[frame["topic"] == topic, "sense"] = sense
    return frame


@pytest.mark.parametrize("name", WRITERS)
def test_changed_cells_move_their_lines_once(correctable, tmp_path, name):
    WRITERS[name](changed(correctable, spy=1, garden="new flora"), tmp_path / name)
    model = correctable.apply(tmp_path / name)
    assert senses_by_topic(model) == {"garden": [3], "power": [1], "spy": [1], "money": [0], "river": [1]}
    assert model.regions_["plant#3"][0].name == "flora"
    later = state(model.split("plant", 1))
    assert state(model.apply(tmp_path / name)) == later


def test_the_commands_own_export_goes_back_in(correctable, tmp_path, capsys):
    correctable.save(folder := str(tmp_path / "model"))
    path = tmp_path / "lines.xlsx"
    assert main(["concordance", folder, "plant", "--out", str(path)]) == 0
    assert main(["edit", folder, "--apply", str(path)]) == 0 and "Applied 0" in capsys.readouterr().out
    frame = pd.read_excel(path)
    frame.loc[0, ["sense", "sense_name"]] = frame.iloc[-1][["sense", "sense_name"]]
    frame.loc[1, "sense"] = -1
    frame.to_excel(path, index=False)
    assert main(["edit", folder, "--apply", str(path)]) == 0 and "Applied 2" in capsys.readouterr().out
    assert SenseModel.load(folder).labels_[:3].tolist() == [2, -1, 0]


def test_cells_that_were_not_changed_do_not_undo_later_corrections(correctable, tmp_path, caplog):
    frame = changed(correctable)
    frame.loc[0, "sense"] = 2
    frame.to_csv(tmp_path / "a.csv")
    model = correctable.merge("plant", [1, 2]).apply(tmp_path / "a.csv")
    assert senses_by_topic(model) == {"garden": [0, 1], "power": [1], "spy": [1], "money": [0], "river": [1]}
    assert "6 lines of plant have changed in the model" in caplog.text


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("sense", 9, "row 4: 'plant' has no sense 9"),
        ("sense", "", "row 4: `sense` must be"),
        ("sense", "tree", "row 4: `sense` must be"),
        ("id", "u0", "row 4: 'plant' has no usage with the id 'u0'"),
        ("id", "", "row 4 has no `id`"),
    ],
)
def test_a_wrong_cell_is_named_and_nothing_is_applied(
    correctable, by_topic, tmp_path, column, value, message
):
    frame = changed(correctable, spy=0)
    frame.loc[2, column] = value
    frame.to_csv(tmp_path / "a.csv")
    with pytest.raises(InputError, match=message):
        correctable.apply(tmp_path / "a.csv")
    assert state(correctable) == state(by_topic)
