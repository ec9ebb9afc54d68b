"""One profile's runs, Classic scores and ratings."""

from collections.abc import Callable

from adaptivepac.sim.maze import Maze
from adaptivepac.storage.database import ProfileRows, new_id, pack, unpack
from adaptivepac.storage.formats.ratings import MOST_RATINGS, Rating, Ratings
from adaptivepac.storage.formats.scores import TOP, Category, RunRecord, Scores, Standing, TopTen
from adaptivepac.storage.formats.suspended_run import RUN_FORMAT, SuspendedRun

# Of equal scores, the earlier stays ahead. A run that has no category is suspended.
_TOP_TENS = f"""SELECT * FROM (
    SELECT id, category, value, ROW_NUMBER() OVER (PARTITION BY category ORDER BY score DESC, rowid) AS place
    FROM runs WHERE profile = :profile AND category IS NOT NULL AND score > 0
) WHERE place <= {TOP} ORDER BY place"""


class Records:
    """A run has one row, whether it is suspended or has ended, and so it can count only once."""

    def __init__(self, rows: ProfileRows) -> None:
        self._rows = rows
        self._playing: str | None = None

    def read(self) -> Scores:
        runs: dict[str, TopTen] = {}
        for row in self._rows.query(_TOP_TENS):
            stored = TopTen.model_validate(unpack(row["value"]))
            runs.setdefault(row["category"], TopTen(**dict(stored.category))).records += stored.records
        standings = [Standing.model_validate(unpack(row["value"])) for row in self._rows.select("standings")]
        return Scores(standings=standings, runs=list(runs.values()))

    def top_ten(self, category: Category) -> list[RunRecord]:
        return next((top.records for top in self.read().runs if top.category == category), [])

    def best_run(self, category: Category) -> int:
        return max((record.score for record in self.top_ten(category)), default=0)

    def is_overtaken(self, run: str, score: int) -> bool:
        """Whether another window has taken this run further. Of two versions, the better one counts."""
        further = "AND id = :run AND (score > :score OR score = :score AND category IS NOT NULL)"
        return bool(self._rows.select("runs", further, run=run, score=score))

    def suspend_run(self, run: str, suspended: SuspendedRun) -> None:
        """Its `team` is a key."""
        score, value = suspended.replay.score, pack(RUN_FORMAT.dump(suspended))
        with self._rows.changing():
            if not self.is_overtaken(run, score):
                self._rows.put("runs", id=run, score=score, team=suspended.team, value=value)

    def count_suspended(self) -> int:
        return len(self._rows.select("runs", "AND category IS NULL"))

    def drop_run(self, run: str) -> None:
        with self._rows.changing():
            self._rows.query("DELETE FROM runs WHERE profile = :profile AND id = :run", run=run)

    def book_run(self, run: str, category: Category, record: RunRecord) -> int | None:
        """Ends the run. Returns its place in the top ten, if it has one."""
        value = pack(TopTen(**dict(category), records=[record]).model_dump(mode="json"))
        with self._rows.changing():
            if not self.is_overtaken(run, record.score):
                self._rows.put("runs", id=run, score=record.score, category=category.key, value=value)
            return next((row["place"] for row in self._rows.query(_TOP_TENS) if row["id"] == run), None)

    def standing(self, category: Category, maze: Maze, challenge: str) -> Standing:
        standing = Standing(**dict(category), maze=maze.name, maze_hash=maze.hash, challenge=challenge)
        for row in self._rows.select("standings", "AND id = :id", id=_id_of(standing)):
            standing = Standing.model_validate(unpack(row["value"]))
        if standing.under_way and _id_of(standing) != self._playing:
            standing.leave()
        return standing

    def start_game(self, category: Category, maze: Maze, challenge: str) -> None:
        """Notes that a Classic game is under way, so that not even killing the program saves a streak."""
        self._playing = None
        standing = self.standing(category, maze, challenge)
        if standing.streak:
            self._alter(category, maze, challenge, Standing.start)
            self._playing = _id_of(standing)

    def leave_game(self, category: Category, maze: Maze, challenge: str) -> None:
        if self.standing(category, maze, challenge).streak:
            self._alter(category, maze, challenge, Standing.leave)

    def book_game(
        self,
        category: Category,
        maze: Maze,
        challenge: str,
        score: int,
        cleared: bool,
        replay: str | None = None,
    ) -> Standing:
        return self._alter(category, maze, challenge, lambda standing: standing.count(score, cleared, replay))

    def take_in(self, scores: Scores) -> None:
        """Of two standings on the same terms, the one with the better score stays."""
        with self._rows.changing():
            best = {_id_of(standing): standing.best_score for standing in self.read().standings}
            for standing in scores.standings:
                if standing.best_score > best.get(_id_of(standing), -1):
                    self._put_standing(standing)
            for top in scores.runs:
                for record in top.records:
                    self.book_run(new_id(), top.category, record)

    def _put_standing(self, standing: Standing) -> None:
        self._rows.put("standings", id=_id_of(standing), value=pack(standing.model_dump(mode="json")))

    def ratings(self) -> Ratings:
        rows = self._rows.select("ratings", "ORDER BY rowid")
        return Ratings.model_validate({"ratings": [unpack(row["value"]) for row in rows]})

    def rate(self, *ratings: Rating) -> None:
        """A second rating of the same game replaces the first."""
        with self._rows.changing():
            for rating in ratings:
                self._rows.put(
                    "ratings", id=rating.played.isoformat(), value=pack(rating.model_dump(mode="json"))
                )
            self._rows.keep_latest("ratings", MOST_RATINGS)

    def _alter(
        self, category: Category, maze: Maze, challenge: str, alter: Callable[[Standing], object]
    ) -> Standing:
        with self._rows.changing():
            standing = self.standing(category, maze, challenge)
            alter(standing)
            self._put_standing(standing)
        return standing


def _id_of(standing: Standing) -> str:
    return f"{standing.key} {standing.maze_hash} {standing.challenge}"
