"""The one slider mechanism: draw the still parts once, and send only what moves, as SVG."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from traitlets import Int

from .marks import Mark
from .style import POSITIVE, image_tag, pixel_width, png

Moving = Callable[..., list[Mark]]
# ipywidgets lets a selection slider's number be typed over, and then takes no notice of it.
READ_ONLY = (
    "<style>.ba-slider .widget-readout{pointer-events:none;-webkit-user-modify:read-only}</style>"
)


class QuietSlider(widgets.SelectionSlider):
    """Does not echo each move back to the browser, which would only delay the picture."""

    index = Int(0).tag(sync=True, echo_update=False)


@dataclass
class Slider:
    """A choice among fixed values, so that no threshold is ever 0.30000000000000004."""

    name: str
    values: Sequence[Any] | np.ndarray
    start: float  # the nearest value is taken
    label: Callable[[Any], str] = "{:g}".format
    play: bool = False
    still_at: float | None = None  # for the saved picture, if the start would show too little

    def widget(self) -> widgets.SelectionSlider:
        values = np.asarray(self.values)
        return QuietSlider(
            options=[(self.label(value), value) for value in values.tolist()],
            index=int(np.abs(values - self.start).argmin()),
            description=self.name,
            style={"description_width": "9.5em", "handle_color": POSITIVE},
            layout={"width": "auto", "flex": "1"},
        ).add_class("ba-slider")


def steps(low: float, high: float, step: float) -> np.ndarray:
    """Slider values from `low` to `high`, each the float that you would get by typing it."""
    return np.round(low + step * np.arange(round((high - low) / step) + 1), 10)


class View(widgets.VBox):
    """Sliders over a picture.

    `draw(figure)` draws the still parts and returns a function from the sliders' values to the
    moving marks. Prepare data before `draw`, so that a move costs the same on any number of rows.
    """

    def __init__(
        self,
        draw: Callable[[Figure], Moving],
        sliders: Sequence[Slider],
        alt: str,
        size: tuple[float, float] = (8.6, 3.8),
    ) -> None:
        self.draw, self.alt, self.size = draw, alt, size
        self.still_at = [slider.still_at for slider in sliders]
        self.figure = Figure(figsize=size, dpi=72)  # so that one SVG unit is one point
        self.moving = draw(self.figure)
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
        self.width = pixel_width(self.figure)
        backdrop = READ_ONLY + image_tag(png(self.figure), alt, self.width)
        self.figure.set_layout_engine("none")
        self.transforms: dict[Axes, Any] = {ax: ax.transData.frozen() for ax in self.figure.axes}

        self.sliders = [slider.widget() for slider in sliders]
        layer = {"grid_area": "1 / 1", "margin": "0", "min_width": "0"}
        self.overlay = widgets.HTML(self.svg(), layout=layer)
        picture = widgets.GridBox([widgets.HTML(backdrop, layout=layer), self.overlay])
        rows = [self._row(*pair) for pair in zip(sliders, self.sliders)]
        super().__init__([*rows, picture], layout={"max_width": f"{self.width}px"})

    def _row(self, slider: Slider, widget: widgets.SelectionSlider) -> widgets.HBox:
        # The browser holds back a slider's next value until the kernel is idle: no queue forms.
        widget.observe(self._redraw, "value")
        if not slider.play:
            return widgets.HBox([widget])
        play = widgets.Play(max=len(slider.values) - 1, interval=700, show_repeat=False)
        widgets.link((widget, "index"), (play, "value"))
        return widgets.HBox([widget, play])

    def _redraw(self, change: object) -> None:
        self.overlay.value = self.svg()

    def _place(self, ax: Axes, x: Any, y: Any) -> np.ndarray:
        points = np.empty((np.size(x), 2))
        points[:, 0], points[:, 1] = x, y
        points = self.transforms[ax].transform(points)
        points[:, 1] = 72 * self.size[1] - points[:, 1]
        return points[np.isfinite(points).all(axis=1)]

    def marks(self) -> list[Mark]:
        return self.moving(*(slider.value for slider in self.sliders))

    def svg(self) -> str:
        marks = "".join(mark.svg(self._place) for mark in self.marks())
        return (
            f'<svg viewBox="0 0 {72 * self.size[0]:g} {72 * self.size[1]:g}" '
            'style="display:block;width:100%" font-family="DejaVu Sans,Verdana,sans-serif" '
            f'stroke-linejoin="round">{marks}</svg>'
        )

    def still(self) -> str:
        """The picture at the sliders' present values, as a base64 PNG."""
        values = [w.value if at is None else at for at, w in zip(self.still_at, self.sliders)]
        artists = paint(self.figure, self.moving(*values))
        picture = png(self.figure)
        for artist in artists:
            artist.remove()
        return picture

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle = super()._repr_mimebundle_(**options)
        bundle |= {"text/plain": self.alt, "image/png": self.still()}
        return bundle, {"image/png": {"alt": self.alt, "width": self.width}}

    def __repr__(self) -> str:
        return f"<view: {self.alt}>"


def paint(figure: Figure, marks: list[Mark]) -> list[Any]:
    """Draw marks with matplotlib, above everything else and in their own order."""
    artists = [mark.artist() for mark in marks]
    for mark, artist in zip(marks, artists):
        artist.set(transform=mark.ax.transData, zorder=10, clip_on=False, in_layout=False)
        figure.add_artist(artist)
    return artists
