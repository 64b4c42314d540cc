"""An image as the bytes of a PNG file."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage


def as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
