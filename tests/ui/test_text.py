"""Names in any script, and typing or pasting them."""

import pygame
import pytest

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


def test_every_letter_of_a_name_has_a_shape_of_its_own_with_no_typeface_installed(user, monkeypatch):
    monkeypatch.setattr(pygame.font, "get_fonts", list)
    letters = set("".join(NAMES))
    assert len({picture(letter) for letter in {*letters, "\U00013000"}}) == len(letters) + 1


def test_arabic_letters_join_and_a_name_keeps_its_words_together(user):
    assert text.width("سلسل", 20) < 0.9 * sum(text.width(letter, 20) for letter in "سلسل")
    assert [run.letters for run in fonts.runs('Hello "عبد الله", rank 3')] == [
        'Hello "',
        "عبد الله",
        '", rank 3',
    ]


def test_an_accent_typed_apart_from_its_letter_is_not_lost(user):
    assert text.printable("Jose\u0301") == "José"


def test_a_long_name_is_cut_to_its_room(user):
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
