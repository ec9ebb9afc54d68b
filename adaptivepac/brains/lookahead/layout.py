"""What a ghost finds out about each way, and where its row of weights keeps what."""

FINDINGS = (
    "capture",  # the share of imagined futures that end in one, the sooner the more
    "brush",  # how narrowly the player gets away
    "pressure",  # how much of the time some ghost is on the player's heels
    "squeeze",  # how near the second-nearest ghost stays to the player
    "territory",  # how much of the maze is nearer to the player than to any ghost
    "nearness",  # how near this ghost stays
    "role",  # how surely the way leads to where this ghost's role wants it
    "closing",  # whether it leads to the player
    "trail",  # how often this ghost has been down it
    "crowd",  # how near it comes to the other ghosts
    "retreat",  # whether it turns away under the player's nose
    "peril",  # how near this ghost is when the player takes a power pellet
)
WIDTH = len(FINDINGS)
CAPTURE, BRUSH, PRESSURE, SQUEEZE, TERRITORY, NEARNESS = range(6)
ROLE, CLOSING, TRAIL, CROWD, RETREAT, PERIL = range(6, WIDTH)

# A rung of the ladder is a weight for each finding, then how the ghost imagines, and then its traps.
PARTS = (
    *FINDINGS,
    "futures",  # for each way
    "depth",  # steps in each future
    "reach",  # the distance from the player within which the ways' futures differ
    "pursuit",  # how keenly the imagined ghosts chase; below 0 they keep off
    "teamwork",  # how often they cut down the territory in place of that
    "rest",  # steps after a trap that sprang
    "members",  # ghosts that may join a trap
)
RUNG = len(PARTS)
FUTURES, DEPTH, REACH, PURSUIT, TEAMWORK, REST, MEMBERS = range(WIDTH, RUNG)
ANCHORS = 6

# A ghost's row: its strength in each third of the pellets, and the catch rate that this strength is set
# for. The ladder's anchors are no part of the state, and follow only when the team takes the field.
STRENGTH = 0
AIM = STRENGTH + 3
LADDER = AIM + 1

# The context's notes while a ghost chooses.
FOUND = 0  # by way and finding
NOW = FOUND + 4 * WIDTH  # the rung that it plays at

# The context's notes while the team plans a trap.
ROLLOUTS = 8
HORIZON = 40  # steps
ROUTE = NOW + RUNG  # by step, the cells of the route that they expect
WORTHS = ROUTE + HORIZON + 1  # by rollout, how well it ended for the ghosts
PATHS = WORTHS + ROLLOUTS  # by rollout and step, where they imagine the player

# The first ghost's notes during a game: how the team expects the player to dodge its trap.
FORK = 0  # the index on the route at which they leave it
WAY_OUT = 1  # the first cell off the route
