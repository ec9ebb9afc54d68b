"""The player's teams of ghosts and their snapshots, and the kinds that a new team can be."""

from functools import partial
from pathlib import Path

import pygame

from adaptivepac.brains.registry import brain_names
from adaptivepac.storage import save_names
from adaptivepac.storage.library import Entry
from adaptivepac.support.errors import BadInputError
from adaptivepac.ui import teams
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import SIDE, Confirm, Page, Prompt
from adaptivepac.ui.scenes.loading import when_ready
from adaptivepac.ui.scenes.menus.choices import TeamOption, next_team
from adaptivepac.ui.scenes.menus.files import FilePicker, ask_where_to_save
from adaptivepac.ui.scenes.menus.starting import StartCard
from adaptivepac.ui.scenes.menus.trouble import TroubleCard

_FAULTS = {"unreadable": "cannot be read now", "broken": "damaged", "newer": "from a newer release"}
_SNAPSHOT = "A snapshot stays as it is. Playing it starts a new team from that moment."


def _draw_team(canvas: Canvas, team: TeamOption) -> None:
    entry, kind = team.saved, "Snapshot" if team.saved and team.saved.snapshot else "Team"
    inside = widgets.panel(
        canvas, Box(SIDE.x, SIDE.y, SIDE.width, 470 if entry else 380), kind if entry else "New team"
    )
    canvas.text(team.name, (inside.x, inside.y + 18), 30, bold=True, room=inside.width)
    if entry and entry.problem:
        words = f"The file {entry.path.name} cannot be used: {entry.problem}"
        canvas.paragraph(words, Box(inside.x, inside.y + 56, inside.width, 300), 17, theme.ALERT)
        return
    canvas.paragraph(teams.about(team.brain), Box(inside.x, inside.y + 48, inside.width, 76), 18, theme.INK)
    widgets.cast(canvas, (inside.centerx, inside.y + 170), 66, team.brain)
    rows = [("Learning", teams.method(team.brain))]
    if entry:
        rows = [("Kind", teams.plain_name(entry.brain)), *rows, ("Games played", f"{entry.games:,}")]
        rows.append(("Saved", widgets.moment(entry.saved)))
    widgets.facts(canvas, rows, inside.move(0, 266), 19)


def _remark(entry: Entry) -> str:
    if entry.fault:
        return _FAULTS[entry.fault]
    return "snapshot" if entry.snapshot else widgets.counted(entry.games, "game")


class GhostsPage(Page):
    title = "Ghosts"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.resume()

    def resume(self) -> None:
        app = self.app
        self.entries = [entry for entry in app.library.entries() if not entry.shipped]
        self._next = next_team(app)
        self._tools = [
            Item(
                "New team",
                lambda: app.push(NewTeamPage(app)),
                hint="Choose a kind of ghosts, and start afresh.",
            ),
            Item("Import a file", self._pick_file, hint="Or drop a file of ghosts on this window."),
        ]
        hint = "Enter to play, rename, take a snapshot or export."
        self._rows = [
            Item(
                entry.name,
                partial(self._open, entry.name),
                _remark(entry),
                hint=_SNAPSHOT if entry.snapshot else hint,
            )
            for entry in self.entries
        ]

    def items(self) -> list[Item]:
        return [*self._tools, *self._rows]

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            when_ready(self.app, partial(self._import, Path(event.file)))
        return False

    def _open(self, name: str) -> None:
        self.app.push(TeamPage(self.app, name))

    def _pick_file(self) -> None:
        when_ready(
            self.app, lambda: self.app.push(FilePicker(self.app, "Import ghosts", ".json", self._import))
        )

    def _import(self, path: Path) -> None:
        self.app.notify(f'Imported as "{self.app.library.import_file(path)}".')
        self.resume()
        self.menu.index = len(self._tools)

    def draw_side(self, canvas: Canvas) -> None:
        row = self.menu.index - len(self._tools)
        _draw_team(canvas, TeamOption.of(self.entries[row]) if row >= 0 else self._next)


class NewTeamPage(Page):
    title = "New team"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._teams = [TeamOption(choice) for choice in dict.fromkeys([*teams.KINDS, *brain_names()])]

    def items(self) -> list[Item]:
        return [Item(team.name, partial(self._open, team), teams.method(team.brain)) for team in self._teams]

    def _open(self, team: TeamOption) -> None:
        self.app.push(StartCard(self.app, team))

    def draw_side(self, canvas: Canvas) -> None:
        _draw_team(canvas, self._teams[self.menu.index])


class TeamPage(Page):
    title = "Ghosts"

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        entry = app.library.entry(name)
        if entry is None:
            raise BadInputError(f'"{name}" is no longer among your ghosts.')
        self._entry = entry

    def resume(self) -> None:
        if entry := self.app.library.entry(self._entry.name):
            self._entry = entry
        else:
            self.leave()

    def items(self) -> list[Item]:
        app, name = self.app, self._entry.name
        warning = f'"{name}" and all that they have learned will be gone for good.'
        return [
            *([Item("See what can be done", self._mend)] if self._entry.problem else self._uses()),
            Item("Rename", lambda: app.push(Prompt(app, "Rename", "Their new name:", name, self._rename))),
            Item("Delete", lambda: app.push(Confirm(app, "Delete", warning, self._delete))),
            Item("Back", self.leave),
        ]

    def _uses(self) -> list[Item]:
        app, entry = self.app, self._entry
        goes_on = _SNAPSHOT if entry.snapshot else "They go on learning under this name."
        snapshot = Item(
            "Take a snapshot", self._ask_for_snapshot, hint="Keep a copy of them as they are today."
        )
        alone = "A file for a friend. What the ghosts know about you stays here."
        along = "The file also holds their model of you, and your latest games."
        return [
            Item("Play against them", lambda: app.push(StartCard(app, TeamOption.of(entry))), hint=goes_on),
            *[snapshot] * (not entry.snapshot),
            Item("Export", partial(self._export, with_player=False), hint=alone),
            Item("Export with what they know of you", partial(self._export, with_player=True), hint=along),
        ]

    def _mend(self) -> None:
        if trouble := self.app.library.trouble(self._entry.name):
            self.app.push(TroubleCard(self.app, trouble))
        else:
            self.resume()

    def _export(self, with_player: bool) -> None:
        write = partial(self.app.library.export, self._entry.name, with_player=with_player)
        ask_where_to_save(self.app, "Export ghosts", save_names.file_name(self._entry.name), write)

    def _ask_for_snapshot(self) -> None:
        app, entry = self.app, self._entry

        def take(name: str) -> None:
            app.notify(f'The snapshot is called "{app.library.snapshot_of(entry.name, name)}".')

        suggestion = app.library.free_name(f"{entry.name[:24]} after {widgets.counted(entry.games, 'game')}")
        app.push(Prompt(app, "Take a snapshot", "Its name:", suggestion, take))

    def _rename(self, new_name: str) -> None:
        app, old_name = self.app, self._entry.name
        new_name = app.library.rename(old_name, new_name)
        self._entry = app.library.entry(new_name) or self._entry
        if app.picked_team == old_name:
            app.picked_team = new_name

    def _delete(self) -> None:
        self.app.library.delete(self._entry.name)
        self.leave()

    def draw_side(self, canvas: Canvas) -> None:
        _draw_team(canvas, TeamOption.of(self._entry))
