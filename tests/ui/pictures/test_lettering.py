import pytest
from PIL import ImageChops

from bot.ui.pictures.lettering import fitted_name, lettering


@pytest.mark.parametrize(
    "name",
    ["Ananya", "João", "Дмитрий", "Νίκος", "Nguyễn", "@everyone", "**a b**", "রহিম", "अनन्या", "Raj राज", "র\u200d্যাব"],
)
def test_a_name_that_the_font_covers_is_written(name):
    assert fitted_name(name, "user", 0, 170)[0] == name


@pytest.mark.parametrize(
    "name",
    [
        "\u09bfর",  # a vowel sign with no letter before it
        "a\u093f",
        "র\u09fc",  # which the font lacks
        "தமிழ்",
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
    assert fitted_name("李", "", 2, 170)[0] == fitted_name("", "李", 2, 170)[0] == "#3"


def test_accents_are_composed_and_line_breaks_become_spaces():
    assert fitted_name("Joa\u0303o\n G", "user", 0, 170)[0] == "João G"


def test_a_long_name_is_cut_to_fit():
    text, size = fitted_name("W" * 32, "user", 0, 170)
    assert text.endswith("W…")
    assert 130 < lettering(text, size).width <= 170


@pytest.mark.parametrize(("letter", "sign"), [("ক", "ে"), ("ক", "ি"), ("क", "ि")])
def test_a_vowel_that_is_typed_after_its_letter_is_drawn_before_it(letter, sign):
    def right_end(text):
        mask = lettering(text, 60)
        return mask.crop((mask.width - 24, 50, mask.width, mask.height)).reduce(4)

    assert lettering(letter + sign, 60).width > lettering(letter, 60).width + 10
    assert ImageChops.difference(right_end(letter + sign), right_end(letter)).getextrema()[1] < 80


@pytest.mark.parametrize("conjunct", ["ক্ষ", "ন্ত", "क्ष", "द्ध"])
def test_a_conjunct_is_drawn_as_one_letter(conjunct):
    apart = conjunct[:2] + "\u200c" + conjunct[2]
    assert lettering(conjunct, 60).width < 0.8 * lettering(apart, 60).width


@pytest.mark.parametrize("syllable", ["ক্ষ্মী", "द्धि", "র\u200d্যা"])
def test_a_long_name_is_cut_between_syllables(syllable):
    for width in range(100, 170, 7):
        text, size = fitted_name(syllable * 10, "user", 0, width)
        assert text.replace(syllable, "") == "…" != text
        assert lettering(text, size).width <= width
