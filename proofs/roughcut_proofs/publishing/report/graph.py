"""The graph of lemmas, laid out in columns so that every arrow points to the right."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from ...tactics.reasoning import Lemma

# In pixels. The labels are in a fixed-width font, so that their widths are known here.
CHARACTER, PADDING, BOX, LANE, GAP, GUTTER, MARGIN = 6.7, 7, 22, 2, 7, 40, 4
SWEEPS = 8

Uses = Mapping[Lemma, list[Lemma]]


@dataclass(eq=False)
class Node:
    """A lemma's box, or a lane in which a long arrow crosses a column."""

    lemma: Lemma | None
    before: list["Node"] = field(default_factory=list)
    after: list["Node"] = field(default_factory=list)
    x: int = 0
    y: int = 0  # Of the middle.
    width: int = 0

    @property
    def height(self) -> int:
        return BOX if self.lemma else LANE


@dataclass(frozen=True)
class Arrow:
    ends: tuple[Node, Node]
    path: str  # As SVG writes it.


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    boxes: list[Node]
    arrows: list[Arrow]


def drawings(uses: Uses) -> list[Drawing]:
    """One for each connected part, largest first. A lemma with no arrow is in none."""
    parts = sorted(_connected_parts(uses), key=len, reverse=True)
    return [_drawing({lemma: uses[lemma] for lemma in part}) for part in parts if len(part) > 1]


def _connected_parts(uses: Uses) -> Iterator[list[Lemma]]:
    left = list(uses)
    while left:
        part = [left.pop(0)]
        for lemma in part:  # The list grows as neighbours are found.
            part += [other for other in left if other in uses[lemma] or lemma in uses[other]]
            left = [other for other in left if other not in part]
        yield part


def _drawing(uses: Uses) -> Drawing:
    columns, routes = _columns(uses)
    _untangle(columns)
    x = MARGIN
    for column in columns:
        longest = max(len(node.lemma.name) for node in column if node.lemma)
        width = round(longest * CHARACTER) + 2 * PADDING
        for node in column:
            node.x, node.width = x, width
        x += width + GUTTER
    nodes = [node for column in columns for node in column]
    top = min(node.y - node.height // 2 for node in nodes)
    for node in nodes:
        node.y += MARGIN - top
    height = max(node.y + node.height // 2 for node in nodes) + MARGIN
    boxes = [node for node in nodes if node.lemma]
    arrows = [Arrow((route[0], route[-1]), _path(route)) for route in routes]
    return Drawing(x - GUTTER + MARGIN, height, boxes, arrows)


def _depths(uses: Uses) -> dict[Lemma, int]:
    depths: dict[Lemma, int] = {}

    def depth(lemma: Lemma) -> int:
        if lemma not in depths:
            depths[lemma] = max((depth(used) + 1 for used in uses[lemma]), default=0)
        return depths[lemma]

    # Each lemma then moves up to its first user, which shortens the arrows.
    for lemma in sorted(uses, key=depth, reverse=True):
        users = (depths[user] - 1 for user in uses if lemma in uses[user])
        depths[lemma] = min(users, default=depths[lemma])
    return depths


def _columns(uses: Uses) -> tuple[list[list[Node]], list[list[Node]]]:
    """The nodes by column, and the nodes along each arrow. A lemma's arrows share their lanes."""
    depths = _depths(uses)
    nodes = {(lemma, depths[lemma]): Node(lemma) for lemma in uses}
    routes = []
    for lemma in uses:
        for used in uses[lemma]:
            crossed = range(depths[used], depths[lemma])
            route = [nodes.setdefault((used, depth), Node(None)) for depth in crossed]
            routes.append([*route, nodes[lemma, depths[lemma]]])
    for left, right in dict.fromkeys(pair for route in routes for pair in pairwise(route)):
        left.after.append(right)
        right.before.append(left)
    columns: list[list[Node]] = [[] for _ in range(max(depths.values()) + 1)]
    for (_, depth), node in nodes.items():
        columns[depth].append(node)
    return columns, routes


def _untangle(columns: list[list[Node]]) -> None:
    """Move each node towards the mean height of its neighbours, from each side in turn."""
    for column in columns:
        _stack(column, dict.fromkeys(column, 0))
    for sweep in range(SWEEPS):
        is_forward = sweep % 2 == 0
        for column in columns if is_forward else columns[::-1]:
            wanted = {}
            for node in column:
                side = node.before if is_forward else node.after
                wanted[node] = fmean(other.y for other in side or node.before + node.after)
            _stack(column, wanted)


def _stack(column: list[Node], wanted: Mapping[Node, float]) -> None:
    """Place nodes near the heights that they want. Those that would overlap move as one run."""
    column.sort(key=wanted.__getitem__)
    offsets, filled = {}, 0
    for node in column:
        offsets[node] = filled + node.height // 2
        filled += node.height + GAP

    def shift(run: list[Node]) -> int:
        return round(fmean(wanted[node] - offsets[node] for node in run))

    runs: list[list[Node]] = []
    for node in column:
        runs.append([node])
        while len(runs) > 1 and shift(runs[-2]) > shift(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    for run in runs:
        for node in run:
            node.y = offsets[node] + shift(run)


def _path(route: list[Node]) -> str:
    steps = [f"M{route[0].x + route[0].width} {route[0].y}"]
    for left, right in pairwise(route):
        # The curve ends early, so that the arrowhead sits on a level stretch.
        end, middle = right.x - PADDING, right.x - (GUTTER + PADDING) // 2
        steps.append(f"C{middle} {left.y} {middle} {right.y} {end} {right.y}")
        steps.append(f"H{right.x if right.lemma else right.x + right.width}")
    return "".join(steps)
