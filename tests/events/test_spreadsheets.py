"""A name stays text in a spreadsheet, however the file is split into cells."""

import csv
import io

import pytest

from bot.features.ratings.leaderboards import Board, Line
from bot.features.ratings.ratings import Rated
from bot.people import Person
from bot.ui import spreadsheets


def cells(name, separator):
    file = spreadsheets.leaderboard(Board.RATING, [Line(1, (Person(1, name, "x"),), 1, 0, 0, Rated())])
    text = io.StringIO(file.data.decode("utf-8-sig"))
    return [cell.strip(' "') for row in csv.reader(text, delimiter=separator) for cell in row]


@pytest.mark.parametrize("separator", ",;\t|: ")
def test_no_cell_is_a_formula(separator):
    for before in ("", "y", "y ", 'y"'):
        for formula in ("=2+2", " =2+2", '"=2+2', "+2+2", "-2+2", "@SUM(2)", "＝2"):
            found = cells(f"{before}{separator}{formula}{separator}", separator)
            assert [each for each in found if each[:1] in tuple("=+-@＝")] == []


@pytest.mark.parametrize("name", ["Jean-Luc", "Asha - Dhaka", "মীরা-দি", "a@b"])
def test_an_ordinary_name_is_unchanged(name):
    assert name in cells(name, ",")
