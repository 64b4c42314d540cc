"""From a Spec to rows and terms."""

from linreg_gui.fitting.sample.base import Sample, Span, prediction_text
from linreg_gui.fitting.sample.drawing import draw_sample, wanted_rows

__all__ = ["Sample", "Span", "draw_sample", "prediction_text", "wanted_rows"]
