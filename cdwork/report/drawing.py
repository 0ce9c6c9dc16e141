"""A figure drawn for a report: its files, and the picture that a page shows."""

import io
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from cdwork.plot.canvas import DPI, SCREEN_DPI, Figure

# Pillow releases the GIL, so these go on while the next figure is drawn. The notebook waits only for the first.
_for_screen, _for_files = ThreadPoolExecutor(1), ThreadPoolExecutor(1)


class Drawing:
    """`table` and `remark` are the figure's, and `width` is the picture's on a page, in CSS pixels."""

    def __init__(self, figure: Figure) -> None:
        self.table, self.remark, self.width = figure.table, figure.remark, figure.screen_width
        image = Image.fromarray(figure.pixels()).convert("RGB")
        self._jpeg, self._png = _for_screen.submit(_jpeg, image), _for_files.submit(_png, image)
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata={"Date": None})
        self.svg = svg.getvalue()

    @property
    def png(self) -> bytes:
        return self._png.result()

    @property
    def jpeg(self) -> bytes:
        """The picture for a page, which must stay small enough to send."""
        return self._jpeg.result()


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "png", compress_level=1, dpi=(DPI, DPI))
    return file.getvalue()


def _jpeg(image: Image.Image) -> bytes:
    file, size = io.BytesIO(), (image.width * SCREEN_DPI // DPI, image.height * SCREEN_DPI // DPI)
    image.resize(size, Image.Resampling.HAMMING).save(file, "jpeg", quality=80, subsampling=0)
    return file.getvalue()
