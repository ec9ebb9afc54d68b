from .bench.api import learn as learn
from .bench.api import score as score
from .bench.compare.run import compare as compare
from .bench.predict import predict as predict
from .bench.recordings import read_play_table as read_play_table
from .bench.recordings import read_replay as read_replay
from .brains.contract import Brain as Brain
from .brains.lesson import Lesson as Lesson
from .brains.senses import Senses as Senses
from .measures.interest import Measures as Measures
from .players.model.check import check_model as check_model
from .players.model.predictor import Predictor as Predictor
from .players.view import View as View
from .sim.maze import Maze as Maze
from .sim.maze_file import load_maze as load_maze
from .support.errors import AdaptivePacError as AdaptivePacError
from .testing import check_brain as check_brain

__version__: str
