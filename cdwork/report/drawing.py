"""A figure drawn for a report: its files, and the picture that a page shows."""

import io
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from cdwork.plot.canvas import DPI, SCREEN_DPI, Figure

MOST_PNG_BYTES = 400_000  # a larger image is shown as a JPEG, so that the page is small enough to send

_compressing = ThreadPoolExecutor(1)  # Pillow releases the GIL, so this goes on while the next figure is drawn


class Drawing:
    """`table` holds the numbers drawn, and `width` is the picture's on a page, in CSS pixels."""

    def __init__(self, figure: Figure) -> None:
        self.table, self.remark, self.width = figure.table, figure.remark, figure.screen_width
        self._images = _compressing.submit(_compress, Image.fromarray(figure.pixels()))
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata={"Date": None})
        self.svg = svg.getvalue()

    @property
    def png(self) -> bytes:
        return self._images.result()[0]

    @property
    def shown(self) -> tuple[str, bytes]:
        """The picture for a page, after its media type."""
        png, jpeg = self._images.result()
        return ("image/jpeg", jpeg) if jpeg else ("image/png", png)


def _compress(image: Image.Image) -> tuple[bytes, bytes]:
    png, jpeg, image = io.BytesIO(), io.BytesIO(), image.convert("RGB")
    image.save(png, "png", compress_level=1, dpi=(DPI, DPI))
    if png.tell() > MOST_PNG_BYTES:
        image = image.resize(
            (image.width * SCREEN_DPI // DPI, image.height * SCREEN_DPI // DPI), Image.Resampling.HAMMING
        )
        image.save(jpeg, "jpeg", quality=85, subsampling=0)
    return png.getvalue(), jpeg.getvalue()
