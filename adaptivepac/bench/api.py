"""`adaptivepac.score` and `adaptivepac.learn`. The commands of the same names only call these and print."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from adaptivepac.bench.arguments import (
    MOST_POINTS,
    ArgumentError,
    Notify,
    Progress,
    Readings,
    as_warning,
    known_challenge,
    refuse_overwriting,
    unwatched,
    whole,
)
from adaptivepac.bench.checkpoints import follow_keeping
from adaptivepac.bench.entrant import BrainChoice, CodeChoice, is_saved, label_of, open_entrant, taking_after
from adaptivepac.bench.learn import LearningRun, Schedule, follow, run_seed
from adaptivepac.bench.matchup import Matchup, MazeChoice, PlayerChoice, open_matchup
from adaptivepac.bench.recorder import open_recorder
from adaptivepac.bench.results import Learning, Score, save_run
from adaptivepac.bench.score import play_frozen
from adaptivepac.brains.contract import Brain, Ranked
from adaptivepac.measures.interest import protocol
from adaptivepac.storage.formats.brain_file import check_saveable
from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.support.stopping import save_on_interrupt
from adaptivepac.support.time_limit import limited


class NotSavedError(AdaptivePacError):
    """The runs were finished, and are in `learning`, but their brain could not be written."""

    def __init__(self, cause: AdaptivePacError, learning: Learning) -> None:
        super().__init__(str(cause))
        self.exit_status, self.learning = cause.exit_status, learning


@limited()
def score(
    brain: BrainChoice = "rehearsal",
    *,
    player: PlayerChoice = "rb",
    games: int = 1000,
    maze: MazeChoice = "reference",
    seed: int = 0,
    code: CodeChoice = None,
    challenge: str | float | None = None,
    rank: int | None = None,
    model: object = None,
    record: str | Path | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress = unwatched,
    notify: Notify = as_warning,
    **readings: Unpack[Readings],
) -> Score:
    """Measures frozen ghosts by the published protocol. docs/api.md has the arguments."""
    games, seed = whole("games", games), whole("seed", seed)
    jobs = whole("jobs", jobs)
    matchup, challenge = open_matchup(maze, player, model=model, **readings), known_challenge(challenge)
    entrant = open_entrant(brain, seed, code)
    conditions = matchup.described(label_of(brain), seed)
    if rank is not None:
        rank = conditions["rank"] = whole("rank", rank)
        if not isinstance(entrant.brain, Ranked):
            raise ArgumentError("`rank` needs ghosts that have ranks, such as lookahead.")
    notices = _told(notify, *matchup.maze.notices)
    if challenge is not None and (rank or not isinstance(entrant.brain, Ranked)):
        reason = "the rank sets their strength" if rank else "they are frozen, and have no ranks"
        notices += _told(notify, f"A challenge has no effect on these ghosts: {reason}.")
    elif challenge is not None:
        conditions["aim"] = challenge
    if matchup.model and not entrant.brain.uses_player_model:
        notices += _told(notify, "A model of the player has no effect on these ghosts: they do not ask it.")
    recorder = None
    if record is not None:
        recorder = open_recorder(record, label_of(brain), games, [matchup], conditions)
        recorder = replace(recorder, challenge=challenge)

    played = play_frozen(
        matchup,
        entrant,
        games,
        seed,
        jobs,
        lambda done: progress(done, games),
        cluster,
        rank,
        challenge,
        recorder,
    )
    measures = protocol(played.results, matchup.parameters)
    notices += _told(notify, *matchup.doubts(measures.mean_steps))
    return Score(
        **vars(measures),
        seconds=played.seconds,
        notices=tuple(notices),
        conditions=conditions,
        _matchup=matchup,
        _results=played.results,
    )


@limited()
def learn(
    brain: BrainChoice = "rehearsal",
    *,
    player: PlayerChoice = "rb",
    games: int = 10,
    every: int | None = None,
    runs: int = 1,
    eval_games: int = 500,
    maze: MazeChoice = "reference",
    seed: int = 0,
    challenge: str | float | None = None,
    objective: object = None,
    model: object = None,
    then: PlayerChoice | None = None,
    switch_after: int | None = None,
    role_model: BrainChoice | None = None,
    code: CodeChoice = None,
    out: str | Path | None = None,
    resume: str | Path | None = None,
    record: str | Path | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress = unwatched,
    notify: Notify = as_warning,
    **readings: Unpack[Readings],
) -> Learning:
    """Lets a brain play and learn, and measures it along the way. docs/api.md has the arguments."""
    seed, jobs = whole("seed", seed), whole("jobs", jobs)
    runs = whole("runs", runs)
    matchup = open_matchup(maze, player, model=model, objective=objective, **readings)
    schedule = schedule_of(matchup, games, every, runs, eval_games, challenge, then, switch_after)
    if role_model is not None and is_saved(brain):
        raise ArgumentError("`role_model` starts a brain afresh, so it does not go with a saved one.")
    starts = []
    for own_seed in (run_seed(seed, number) for number in range(runs)):
        entrant = open_entrant(brain, own_seed, code)
        if role_model is not None:
            entrant = taking_after(entrant, open_entrant(role_model, own_seed), matchup, own_seed)
        starts.append(LearningRun(schedule, own_seed, entrant.brain, entrant.memory))
    out, resume = (None if path is None else Path(path).expanduser() for path in (out, resume))
    if out:
        refuse_overwriting([out], maze=[maze], player=[player], then=[then], role_model=[role_model])
        check_saveable(out, entrant.memory)
    if record is not None:
        terms = schedule, seed, role_model and label_of(role_model)
        recorder = open_recorder(record, label_of(brain), runs * schedule.all_games, [matchup], *terms)
        starts = [start.recorded(recorder, number) for number, start in enumerate(starts)]
    notices = _told(
        notify, *matchup.maze.notices, *unheeded(label_of(brain), entrant.brain, schedule), *_idle(runs, jobs)
    )

    finished = _followed(starts, jobs, cluster, resume, out, progress, notify)
    shortest = min(point["mean_steps"] for run in finished for point in run.curve)
    notices += _told(notify, *matchup.doubts(shortest))
    learning = Learning(finished, matchup.described(label_of(brain), seed), notices)
    if out:
        try:
            learning.save(out)
        except AdaptivePacError as error:
            raise NotSavedError(error, learning) from None
    return learning


def schedule_of(
    matchup: Matchup,
    games: int,
    every: int | None,
    runs: int,
    eval_games: int,
    challenge: str | float | None,
    then: PlayerChoice | None = None,
    switch_after: int | None = None,
) -> Schedule:
    """From a caller's own words, each of them checked."""
    games, eval_games = whole("games", games, least=0), whole("eval_games", eval_games)
    every = max(games, 1) if every is None else whole("every", every)
    if runs * (games // every) > MOST_POINTS:
        raise ArgumentError(f"That would measure more than {MOST_POINTS:,} points; raise `every`.")
    if then is None:
        if switch_after is not None:
            raise ArgumentError("`switch_after` needs `then`, the player who takes over.")
        return Schedule(matchup, games, every, eval_games, known_challenge(challenge))
    switch = max(games // 2, 1) if switch_after is None else whole("switch_after", switch_after)
    if switch > games:
        raise ArgumentError(f"`then` would take over after game {switch}, but `games` is {games}.")
    return Schedule(
        matchup, games, every, eval_games, known_challenge(challenge), matchup.against(then), switch
    )


def _told(notify: Notify, *notices: str) -> list[str]:
    for notice in notices:
        notify(notice)
    return list(notices)


def unheeded(label: str, brain: Brain, schedule: Schedule) -> list[str]:
    """A notice for each thing that was chosen, and that will have no effect on this brain."""
    reason = "it has an aim of its own" if brain.learns else "its ghosts do not learn"
    heeds, matchup = brain.learns and brain.heeds_challenge, schedule.matchup
    idle = {
        "A challenge": schedule.challenge is not None and not heeds,
        "An objective": matchup.objective is not None and not heeds,
        "A model of the player": matchup.model is not None and not (brain.learns or brain.uses_player_model),
    }
    return [f"{thing} has no effect on {label}: {reason}." for thing in idle if idle[thing]]


def _idle(runs: int, jobs: int) -> list[str]:
    return [f"A run uses one core, so only {runs} of the {jobs} jobs will be busy."] if jobs > runs else []


def _followed(
    runs: list[LearningRun],
    jobs: int,
    cluster: str | None,
    resume: Path | None,
    out: Path | None,
    progress: Progress,
    notify: Notify,
) -> list[LearningRun]:
    def save_unfinished() -> None:
        last = runs[-1]
        if out and last.played:
            save_run(out, last)
            notify(f"Stopped. Saved the brain as it was after {last.played} games in {out}.")

    stages = follow_keeping(resume, runs, jobs, cluster) if resume else follow(runs, jobs, cluster)
    with save_on_interrupt(save_unfinished), closing(stages):
        for runs in stages:
            progress(sum(run.played for run in runs), runs[0].schedule.games * len(runs))
    return runs
