"""Playing whole games in the window."""

from adaptivepac.ui.scenes.play import PlayScene, Result


def finish_game(user):
    """Plays with care to the card between games, and returns the game's frames by step."""
    game_view, seen = user.top(PlayScene).game_view, {}
    while not game_view.over:
        seen[game_view.frame.step] = game_view.frame
        user.steer()
    seen[game_view.frame.step] = game_view.frame
    user.press("return")
    user.until(lambda: user.showing(Result))
    return seen


def play_until(user, done):
    while True:
        seen = finish_game(user)
        if done():
            return seen
        user.choose("Play again")
