"""The names of a modelled player's features, and where each trait lies in its array. Free of numba."""

import numpy as np

# What counts at every step.
_AT_A_GLANCE = (
    "pellet",
    "nearest_pellet",
    "pellet_in_sight",
    "sighted_pellet_near",
    "straight",
    "back",
    "right_hand",
    "on_ghost",
    "beside_ghost",
    "near_ghost",
    "flee",
    "ghost_in_sight",
    "sighted_ghost_far",
    "vertical",
    "downward",
    "rightward",
    "outward",
)
_OF_POWER = ("power_near", "power_under_threat", "chase", "chase_near")
# While the player is on the drawn route of a trap: whether a way keeps to it, and how it leaves.
_OF_TRAP = (
    "keeps_route",
    "keeps_old_route",
    "keeps_last_fork",
    "dodge_back",
    "dodge_straight",
    "dodge_right",
)
# What a player weighs only at a junction, where it has time to survey each way. These are dear to count.
_SURVEYED = (
    "close_pellets",
    "pellet_share",
    "safe_pellets",
    "territory",
    "ghosts_that_way",
    "ghost_coming",
    "ghosts_by_eye",
    "corridor_length",
    "corridor_pellets",
    "ghost_in_corridor",
    "loses_race",
    "power_in_corridor",
    "power_that_way",
    "power_by_eye",
)
# The votes of recall's kernels, from the narrowest to the widest. The last counts only at a junction.
_RECALLED = ("same_situation", "like_situation", "habit", "usual_exit")
FEATURES = (
    *_AT_A_GLANCE,
    *_OF_POWER,
    *_OF_TRAP,
    *_RECALLED[:3],
    "room",
    "full_room",
    _RECALLED[3],
    *_SURVEYED,
)
WIDTH = len(FEATURES)
POWER, TRAP, RECALLED, ROOM, FULL_ROOM, USUAL_EXIT, SURVEY = map(
    FEATURES.index, (_OF_POWER[0], _OF_TRAP[0], _RECALLED[0], "room", "full_room", "usual_exit", _SURVEYED[0])
)
NARROW = USUAL_EXIT  # the features that count away from junctions too

# Each mood has weights of its own. A player is bold while any ghost is edible.
MOODS = ("calm", "alarmed", "calm at a junction", "alarmed at a junction", "bold")
AT_JUNCTION, BOLD = 2, 4
MOOD_WIDTHS = np.array([NARROW, NARROW, WIDTH, WIDTH, NARROW])
MOOD_STARTS = np.cumsum(MOOD_WIDTHS) - MOOD_WIDTHS
MOOD_OF_WEIGHT = np.repeat(np.arange(len(MOODS)), MOOD_WIDTHS)
FEATURE_OF_WEIGHT = np.concatenate([np.arange(width) for width in MOOD_WIDTHS])
WEIGHT_COUNT = len(MOOD_OF_WEIGHT)

LAGS = 5
ALARMS = 3  # a ghost in sight, within 3 steps, or within 6

# A player may stand still by whether it did so last, faces a wall or is at a junction, and by its leeway:
# the steps for which it could stand before the nearest ghost got there, in bands that start at these.
LEEWAYS = (0, 1, 2, 3, 4, 6, 8, 10, 14, 18)
REST_CONTEXTS = 8 * len(LEEWAYS)

# The traits. The first four are whole numbers, the player's structure; LAPSE is calm, then alarmed.
LAG, HORIZON, ALARM, SURVEYS, SLIP, LAPSE = range(6)
WEIGHTS = LAPSE + 2
REST = WEIGHTS + WEIGHT_COUNT
TRAIT_COUNT = REST + REST_CONTEXTS
