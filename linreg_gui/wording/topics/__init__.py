"""The topics, by the names that a project file uses."""

from linreg_gui.base.registry import instances_in
from linreg_gui.wording.topics.base import Topic

_ALL = instances_in(__name__, Topic, "columns", "model", "models", "predicting", "new_rows", "cases")
TOPICS = {topic.name: topic for topic in _ALL}
