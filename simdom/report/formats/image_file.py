"""Where a card's image goes. Only an earlier card is ever replaced."""

import itertools
import os
from contextlib import suppress
from pathlib import Path

from simdom.disk import write_whole
from simdom.errors import SimdomError
from simdom.files import PathLike, is_directory, shown
from simdom.report.charts.canvas import Chart
from simdom.report.formats.folder import as_path, check_folder, explaining

FORMATS = ("png", "svg", "pdf")
_MAKER = "simdom card"
_OTHER_IMAGES = (".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".eps")
_LARGEST = 50_000_000


def image_format(path: PathLike) -> str | None:
    """None for a directory or a page."""
    file = as_path(path)
    if file.suffix.lower() in _OTHER_IMAGES:
        raise SimdomError(f"{shown(file)}: a card is saved as .png, .svg or .pdf. Change the ending.")
    form = file.suffix.lower().removeprefix(".")
    return form if form in FORMATS and not is_directory(file) else None


def check_place(path: PathLike | None) -> None:
    """Cheap, so it goes before the playing. With no path, the image is for the current directory."""
    if path is None or not image_format(path):
        check_folder(path or ".", **({} if path else {"names": ()}), is_page_allowed=True)
        return
    file = as_path(path)
    check_folder(file.parent, ())
    with explaining(file):
        if os.path.lexists(file) and not _is_a_card(file):
            raise SimdomError(
                f"{shown(file)} is not a card that simdom made. Move it, or choose another name."
            )


def as_bytes(image: Chart, form: str) -> bytes:
    return image.files([form], maker=_MAKER)[form]


def save(image: Chart, path: PathLike) -> Path:
    check_place(path)
    file = as_path(path)
    with explaining(file):
        write_whole(file, as_bytes(image, image_format(path) or FORMATS[0]))
    return file


def save_anew(image: Chart) -> Path:
    """In the current directory, under the first name that is free."""
    data = as_bytes(image, "png")
    for number in itertools.count(1):
        file = Path("dominoes-card.png" if number == 1 else f"dominoes-card-{number}.png")
        with explaining(file), suppress(FileExistsError), file.open("xb") as stream:
            stream.write(data)
            break
    return file


def _is_a_card(file: Path) -> bool:
    is_plain = file.is_file() and not file.is_symlink() and file.stat().st_size < _LARGEST
    return is_plain and _MAKER.encode() in file.read_bytes()
