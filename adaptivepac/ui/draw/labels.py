"""Words that stand on the maze, and must be legible over walls and pellets."""

from functools import lru_cache

import pygame

from adaptivepac.ui.draw import shapes, text, theme


@lru_cache(maxsize=64)
def plate(words: str, pixels: float, colour: theme.Colour) -> pygame.Surface:
    letters = text.render(words, pixels, colour, True)
    size = letters.width + round(pixels), round(pixels * 1.6)
    label = shapes.rounded_box(size, theme.NIGHT, size[1] // 2).copy()
    label.set_alpha(255)
    label.blit(letters, letters.get_rect(center=label.get_rect().center))
    return label
