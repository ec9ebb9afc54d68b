"""The figures of Yannakakis and Hallam (2004). Each row is against `cb`, `rb` and `adv`."""

PLAYERS = ("cb", "rb", "adv")
FIXED = ("random", "followers", "near-optimal")
STYLES = ("blocking", "aggressive", "hybrid")

PERFORMANCE_AND_INTEREST = {
    "random": ((0.446, 0.429), (0.400, 0.430), (0.411, 0.424)),
    "followers": ((0.776, 0.705), (0.839, 0.733), (0.822, 0.722)),
    "near-optimal": ((1.00, 0.607), (0.960, 0.625), (1.00, 0.582)),
    "blocking": ((0.987, 0.458), (0.790, 0.555), (0.875, 0.535)),
    "aggressive": ((0.724, 0.646), (0.700, 0.614), (0.749, 0.513)),
    "hybrid": ((0.600, 0.297), (0.587, 0.476), (0.464, 0.357)),
}

BEST_ONLINE_INTEREST = {
    ("cb", "blocking"): (0.731, 0.711, 0.682),
    ("cb", "aggressive"): (0.761, 0.714, 0.772),
    ("cb", "hybrid"): (0.627, 0.418, 0.609),
    ("rb", "blocking"): (0.743, 0.727, 0.724),
    ("rb", "aggressive"): (0.716, 0.688, 0.705),
    ("rb", "hybrid"): (0.673, 0.772, 0.676),
    ("adv", "blocking"): (0.701, 0.574, 0.564),
    ("adv", "aggressive"): (0.706, 0.591, 0.733),
    ("adv", "hybrid"): (0.763, 0.595, 0.675),
}
"""By start: the player that it was evolved against, and its style."""

SLOWEST_RECOVERY = 400  # games, after a change of player
