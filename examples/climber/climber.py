import numpy as np

from adaptivepac import Brain


class Climber(Brain):
    """Ghosts that try one change a round, and keep it if games get more interesting."""

    def start(self, rng):
        return {"weights": np.zeros((4, 2))}  # for each ghost: love of the chase, dislike of its own trail

    def move(self, senses, weights):
        def cost(direction):
            x, y = senses.after(direction)
            facts = senses.distance((x, y), senses.player), senses.trail[y, x]
            return weights @ facts + senses.rng.random()

        return min(senses.legal, key=cost)

    def learn(self, state, lesson):
        teams = state["weights"], state["weights"] + lesson.rng.normal(0, 0.3, size=2)
        return {"weights": max(teams, key=lambda team: lesson.imagine(team, lesson.affordable(20)).interest)}
