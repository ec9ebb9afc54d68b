import numpy as np

from adaptivepac.brains.kit import Brain, Policy, allowed, best_of, distance, inlined, neighbour


@inlined
def worth(tables, position, weights, ghost, direction):
    cell = neighbour(tables, position.ghosts[ghost], direction)
    return -weights[0] * distance(tables, position.player, cell) - weights[1] * position.trail[cell, ghost]


@Policy
def flank(tables, position, context, weights, ghost):
    for direction in range(4):
        context.scores[direction] = worth(tables, position, weights, ghost, direction)
    scores = context.scores
    return best_of(allowed(tables, position, ghost), scores[0], scores[1], scores[2], scores[3])


class Flankers(Brain):
    """Ghosts that chase, and each dislike their own trail by another amount."""

    policy = flank

    def __init__(self, roaming=1.0):
        self.roaming = roaming

    def start(self, rng):
        return {"weights": np.array([[1, self.roaming * ghost] for ghost in range(4)])}

    def learn(self, state, lesson):
        teams = state["weights"], state["weights"] + lesson.rng.normal(0, 0.3, size=(4, 2))
        return {"weights": max(teams, key=lambda team: lesson.imagine(team, lesson.affordable(200)).interest)}
