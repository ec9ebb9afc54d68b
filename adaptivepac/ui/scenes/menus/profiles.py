"""The page of the people who play on this computer."""

from functools import partial
from itertools import count
from pathlib import Path

from adaptivepac.storage import save_names, transfer
from adaptivepac.storage.profile import Profile
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import SIDE, Confirm, MenuScene, Page, Prompt
from adaptivepac.ui.scenes.menus.files import FilePicker, ask_where_to_save


def _hand_over(app: App, profile: Profile) -> None:
    """Goes to the title, where Enter starts this person's game."""
    app.switch_to(profile)
    app.home()
    if isinstance(title := app.scenes[0], MenuScene):
        title.menu.index = 0


def ask_for_new_player(app: App) -> None:
    names = (f"Player {number}" for number in count(len(app.profiles.all()) + 1))
    free = next(name for name in names if app.profiles.find(name) is None)

    def add(name: str) -> None:
        _hand_over(app, app.profiles.add(name, beside=app.profile))

    app.push(Prompt(app, "Add a player", "Their name:", free, add))


class PlayersPage(Page):
    title = "Players"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.resume()
        self.menu.index = next((row for row, (one, _) in enumerate(self._players) if one is app.profile), 0)

    def resume(self) -> None:
        self._players = [(profile, profile.name) for profile in self.app.profiles.all()]
        self._name, self.owner = self.app.profile.name, ""

    def items(self) -> list[Item]:
        app, name = self.app, self._name
        items = [
            Item(name, partial(_hand_over, app, profile), "playing now" if profile is app.profile else "")
            for profile, name in self._players
        ]
        rename = partial(Prompt, app, "Change your name", "Your new name:", name, self._rename)
        items += [
            Item(
                "Add a player", partial(ask_for_new_player, app), hint="Ghosts that know nothing of them yet."
            ),
            Item("Change your name", lambda: app.push(rename()), hint=f"You are now called {name}."),
            Item(
                "Export your profile",
                self._export,
                hint="All that is yours in one file, for another computer.",
            ),
            Item("Import a profile", self._pick_file, hint="It is added, and replaces nobody."),
        ]
        if len(self._players) > 1:
            warning = f"The ghosts, rank, records and replays of {name} will be gone for good."
            delete = partial(Confirm, app, "Delete", warning, self._delete)
            items.append(Item("Delete your profile", lambda: app.push(delete()), hint=warning))
        return items

    def _rename(self, name: str) -> None:
        self.app.profiles.rename(self.app.profile, name)
        self.resume()

    def _export(self) -> None:
        self.app.remember()
        write = partial(transfer.export, self.app.profile)
        ask_where_to_save(self.app, "Export your profile", save_names.file_name(self._name), write)

    def _pick_file(self) -> None:
        self.app.push(FilePicker(self.app, "Import a profile", ".json", self._import))

    def _import(self, path: Path) -> None:
        profile = self.app.profiles.import_file(path)
        self.app.switch_to(profile)
        self.app.notify(f'Imported as "{profile.name}", who is playing now.')

    def _delete(self) -> None:
        app = self.app
        app.remember()
        app.profiles.delete(app.profile)
        app.switch_to(app.profiles.current())
        self.menu.index = 0
        self.resume()

    def draw_side(self, canvas: Canvas) -> None:
        on_a_player = self.menu.index < len(self._players)
        profile, name = self._players[self.menu.index] if on_a_player else (self.app.profile, self._name)
        inside = widgets.panel(canvas, Box(SIDE.x, SIDE.y, SIDE.width, 300), "Player")
        canvas.text(name, (inside.x, inside.y + 20), 30, theme.PLAYER, bold=True, room=inside.width)
        rank, scores = profile.rank, profile.records.read()
        widgets.ladder(canvas, Box(inside.x, inside.y + 60, inside.width, 10), rank)
        best_run = max((top.records[0].score for top in scores.runs if top.records), default=None)
        rows = [
            ("Rank", "none yet" if rank is None else str(widgets.rung(rank))),
            ("Best run", "none yet" if best_run is None else f"{best_run:,}"),
            ("Classic games", f"{sum(standing.games for standing in scores.standings):,}"),
            (
                "Challenge",
                self.app.settings.challenge
                if profile is self.app.profile
                else profile.read_settings().challenge,
            ),
        ]
        widgets.facts(canvas, rows, inside.move(0, 96), 19)
