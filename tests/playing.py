"""Playing whole games in the window."""

from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.games.result import Result
from tools.window.hands import Hands


def finish_game(user, player="skilled"):
    """Plays to the card between games, and returns the game's frames by step."""
    game_view, seen = user.top(PlayScene).game_view, {}

    def over():
        seen[game_view.frame.step] = game_view.frame
        return game_view.over

    Hands(player).play_until(user.app, over)
    user.press("return")
    user.until(lambda: user.showing(Result))
    return seen


def play_until(user, done, player="skilled"):
    while True:
        seen = finish_game(user, player)
        if done():
            return seen
        user.choose("Play again")
