"""The chart of docs/performance.md."""

LEFT, BAR, ROW = 110, 440, 76
COLOURS = {"Wyrmhall": "#b4461e", "Colyseus": "#6b7785"}


def draw(figures):
    moves = figures["moves"]
    rows = [
        (
            "CPU a move, flat out",
            "µs",
            {side: each["us"] for side, each in moves["flat_out"].items()},
        ),
        (
            "CPU a move, at 2,000 a second",
            "µs",
            {side: each["us"] for side, each in moves["steady"].items()},
        ),
        ("CPU a spectator frame", "µs", figures["spectator_frames"]),
        ("Memory a connection", "KiB", figures["memory"]),
    ]
    height = ROW * len(rows) + 16
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 {height}" role="img" '
        'font-family="sans-serif" font-size="13" fill="#1d2329">',
        "<title>Wyrmhall beside Colyseus; shorter is better</title>",
        f'<rect width="640" height="{height}" rx="8" fill="#fff"/>',
    ]
    for index, (title, unit, sides) in enumerate(rows):
        top, values = 24 + index * ROW, [sides[name.lower()] for name in COLOURS]
        parts.append(f'<text x="16" y="{top}" font-weight="bold">{title}</text>')
        for line, (name, value) in enumerate(zip(COLOURS, values, strict=True)):
            y, width = top + 8 + line * 21, round(BAR * value / max(values))
            parts += [
                f'<text x="16" y="{y + 13}">{name}</text>',
                f'<rect x="{LEFT}" y="{y}" width="{width}" height="17" fill="{COLOURS[name]}"/>',
                f'<text x="{LEFT + width + 6}" y="{y + 13}">{value:.3g} {unit}</text>',
            ]
    return "\n".join([*parts, "</svg>\n"])
