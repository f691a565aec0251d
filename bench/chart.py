"""The speed ratios as an SVG bar chart. Each group has its own linear scale from zero."""

from html import escape

from compare import MEAN, Result
from report import Table, ratio_text

WIDTH = 760
MARGIN = 16
LINE = 22
BARS_LEFT = 270
BARS_WIDTH = 410


def text(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y + 15}" {attributes}>{escape(content)}</text>'


def bar(result: Result, top: int, scale: float) -> list[str]:
    length = (result.ratio or 0) * scale
    colour = "#e0a030" if result.met is False else "#4a8fd0"
    value = "failed" if result.error else ratio_text(result, result.ratio)
    shapes = [
        text(BARS_LEFT - 8, top, result.name, 'text-anchor="end"'),
        f'<rect x="{BARS_LEFT}" y="{top + 3}" width="{length:.1f}" height="16" fill="{colour}"/>',
        text(WIDTH - MARGIN, top, value, 'text-anchor="end"'),
    ]
    if result.goal is not None:
        x = BARS_LEFT + result.goal * scale
        shapes.append(f'<path d="M{x:.1f} {top + 1}v20" stroke="#222" stroke-width="2"/>')
    return shapes


def as_svg(table: Table) -> str:
    legend = "Longer is faster. A black mark is the goal; an amber bar falls short of it."
    shapes = [text(MARGIN, MARGIN, legend, 'fill="#555"')]
    top = MARGIN + LINE
    for heading, rows in table.items():
        if not any(result.metric.higher_is_better and result.ratio for result in rows):
            continue
        # A mean stands for the rows before it.
        results = [r for r in rows if r.name == MEAN] or rows
        scale = BARS_WIDTH / max(max(result.ratio or 0, result.goal or 0) for result in results)
        top += LINE // 2
        shapes.append(text(MARGIN, top, heading, 'font-weight="bold"'))
        top += LINE
        for result in results:
            shapes += bar(result, top, scale)
            top += LINE
    height = top + MARGIN
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" fill="#222">'
        '<title>Speed ratios</title><rect width="100%" height="100%" fill="#fff"/>'
    )
    return "\n".join([opening, *shapes, "</svg>\n"])
