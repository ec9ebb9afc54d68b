"""What reports share: page templates, and the look of a plot. It needs the extra `bench`."""

from base64 import b64encode
from typing import Any

import jinja2

# Okabe and Ito's colours, which most colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
PLOT_STYLE: dict[str, Any] = {
    "axes.prop_cycle": f"cycler('color', {list(COLOURS)})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "font.size": 9,
    "legend.frameon": False,
    "svg.hashsalt": "adaptivepac",  # or every run would give other ids
    "text.parse_math": False,
}


def templates() -> jinja2.Environment:
    """Finds a page by its path in this folder. Whatever is put into a page is escaped."""
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("adaptivepac", "bench"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["base64"] = lambda data: b64encode(data).decode()
    return pages
