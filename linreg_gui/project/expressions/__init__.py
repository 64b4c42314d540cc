"""One small tree for terms. Each kind of node evaluates itself, and prints itself as text, LaTeX and Excel."""

from linreg_gui.base.registry import subclasses_in
from linreg_gui.project.expressions.base import Expression, Transform

_CLASSES: tuple[type[Expression], ...] = subclasses_in(
    __name__,
    Expression,
    "column",
    "power",
    "logarithm",
    "for_zeros",
    "product",
    "shifted",
    "bends",
    "calls",
)
NODES = {node.tag: node for node in _CLASSES if hasattr(node, "tag")}


TRANSFORMS = [node for node in _CLASSES if issubclass(node, Transform)]
