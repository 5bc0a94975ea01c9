import pytest

from bot.ui.pictures.lettering import fitted_name, lettering


@pytest.mark.parametrize("name", ["Ananya", "João", "Дмитрий", "Νίκος", "Nguyễn", "@everyone", "**a b**"])
def test_a_name_that_the_font_covers_is_written(name):
    assert fitted_name(name, "user", 0, 170)[0] == name


@pytest.mark.parametrize(
    "name",
    [
        "রহিম",
        "अनन्या",
        "Raj राज",
        "محمد",
        "שרה",
        "李",
        "Mira 🎴",
        "a\u202eb",
        "a\u200db",
        "z\u0351\u036b",
        "a\0",
        " ",
        "\ud800",
    ],
    ids=ascii,
)
def test_any_other_name_gives_way_to_the_username(name):
    assert fitted_name(name, "rahim_99", 0, 170)[0] == "rahim_99"


def test_with_no_usable_name_the_seat_is_numbered():
    assert fitted_name("রহিম", "", 2, 170)[0] == fitted_name("", "রহিম", 2, 170)[0] == "#3"


def test_accents_are_composed_and_line_breaks_become_spaces():
    assert fitted_name("Joa\u0303o\n G", "user", 0, 170)[0] == "João G"


def test_a_long_name_is_cut_to_fit():
    text, size = fitted_name("W" * 32, "user", 0, 170)
    assert text.endswith("W…")
    assert 130 < lettering(text, size).width <= 170
