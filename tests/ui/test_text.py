"""Names in any script, and typing or pasting them."""

from pathlib import Path

import pygame
import pytest
from fontTools.ttLib import TTFont

from adaptivepac.ui.draw import fonts, text, theme
from adaptivepac.ui.scenes.base import Prompt

NAMES = [
    "Łukasz Nguyễn",
    "Ελένη",
    "Анастасия",
    "山田 さくら",
    "张伟",
    "김민준",
    "محمد",
    "שרה",
    "प्रिया",
    "สมชาย",
    "ნინო",
]


def picture(words):
    return pygame.image.tobytes(text.render(words, 60, theme.INK, False), "RGBA")


def installed(letters):
    """The typeface found for these letters. The test skips on a computer that has none."""
    return fonts.spans(letters)[0].file or pytest.skip(f"no typeface for {letters}")


@pytest.mark.parametrize("name", NAMES)
def test_every_letter_of_a_name_has_a_shape_of_its_own(name):
    pygame.font.init()
    for span in fonts.spans(name):
        assert set(map(ord, span.letters)) <= set(TTFont(installed(span.letters), fontNumber=0).getBestCmap())
    assert len({picture(letter) for letter in name}) == len(set(name))


def test_with_no_typeface_installed_european_names_still_show(monkeypatch):
    pygame.font.init()
    monkeypatch.setattr(pygame.font, "get_fonts", list)
    assert fonts.spans("žщψ")[0].file is None
    assert len({picture(letter) for letter in "žщψ\U00013000"}) == 4


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("משחק 12 (מתוך 30)?", ["?(30", "מתוך", ") 12", "משחק"]),
        ("اللعبة 12 من ٣٤", ["٣٤", "من", "12", "اللعبة"]),
        ('Hello "عبد الله", rank 3', ["Hello", '"', "الله", "عبد", '",', "rank", "3"]),
        ("می\u200cخواهم مُحَمَّد", ["مُحَمَّد", "می\u200cخواهم"]),
    ],
)
def test_words_that_run_leftwards_and_their_numbers_stand_in_order(line, seen):
    assert [span.letters.strip() for span in fonts.spans(line) if span.letters.strip()] == seen


@pytest.mark.parametrize("unseen", ["\u200d", "\u2066", "\u2067\u2069", "\u0378", "\x00", "\ud800"])
def test_a_character_with_no_shape_draws_nothing(unseen):
    pygame.font.init()
    assert not any(picture(unseen)[3::4])
    assert any(picture(f"שרה{unseen}")[3::4])


def test_arabic_letters_join():
    pygame.font.init()
    installed("سلسل")
    assert text.width("سلسل", 20) < 0.9 * sum(text.width(letter, 20) for letter in "سلسل")


def test_an_accent_typed_apart_from_its_letter_is_not_lost():
    assert text.printable("Jose\u0301") == "José"


def test_a_long_name_is_cut_to_its_room():
    pygame.font.init()
    for name in NAMES:
        fitted = text.fit(name * 20, 20, 300, bold=True)
        assert fitted.endswith("…") and 240 < text.width(fitted, 20, bold=True) <= 300


def paste(user, key, typed=""):
    user.choose("Add a player")
    user.post(pygame.KEYDOWN, scancode=pygame.KSCAN_V, key=key, mod=pygame.KMOD_LCTRL)
    user.post(pygame.TEXTINPUT, text=typed)
    user.post(pygame.KEYUP, scancode=pygame.KSCAN_V, key=key, mod=0)
    return user.top(Prompt).field


@pytest.mark.parametrize(("key", "typed"), [(pygame.K_v, ""), (ord("м"), "м"), (ord("ω"), "ω"), (0, "ה")])
def test_ctrl_v_pastes_on_any_layout(user, monkeypatch, key, typed):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "Ann\n")
    field = paste(user, key, typed)
    user.post(pygame.TEXTINPUT, text="e")
    assert field.text == "Anne"


def test_a_clipboard_in_latin_1_is_pasted(user, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: b"Ren\xe9e".decode())
    assert paste(user, pygame.K_v).text == "Renée"


def test_altgr_types(user):
    user.choose("Add a player")
    user.post(
        pygame.KEYDOWN, scancode=pygame.KSCAN_V, key=pygame.K_v, mod=pygame.KMOD_LCTRL | pygame.KMOD_RALT
    )
    user.post(pygame.TEXTINPUT, text="@")
    assert user.top(Prompt).field.text == "@"


def test_the_games_own_words_need_no_other_typeface():
    """A search of the computer's typefaces would stall a game."""
    package = Path(fonts.__file__).parents[2]
    sources = [*package.glob("ui/**/*.py"), *package.glob("play/**/*.py")]
    letters = {
        letter for path in sources for letter in path.read_text(encoding="utf-8") if not letter.isascii()
    }
    assert {fonts.spans(letter)[0].file for letter in letters} == {fonts.TextSpan("").file}
