"""The graph of lemmas, laid out in columns so that every arrow points to the right."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import networkx
from grandalf.graphs import Edge, Vertex, graph_core
from grandalf.layouts import SugiyamaLayout, VertexViewer

from ...tactics.reasoning import Lemma

# In pixels. The labels are in a fixed-width font, so that their widths are known here.
CHARACTER, PADDING, BOX, GAP, GUTTER, MARGIN = 6.7, 7, 22, 5, 40, 4

Uses = Mapping[Lemma, list[Lemma]]


@dataclass(frozen=True)
class Node:
    """A lemma's box, or a lane in which a long arrow crosses a column."""

    lemma: Lemma | None
    x: int
    y: int  # Of the middle.
    width: int
    height: int = BOX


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
    # grandalf can find the parts too, but orders their lemmas differently on each run.
    parts = sorted(networkx.connected_components(networkx.Graph(uses)), key=len, reverse=True)
    connected = (part for part in parts if len(part) > 1)
    return [_drawing({lemma: uses[lemma] for lemma in uses if lemma in part}) for part in connected]


def _drawing(uses: Uses) -> Drawing:
    vertices = {lemma: Vertex(lemma) for lemma in uses}
    for vertex in vertices.values():
        vertex.view = VertexViewer(w=BOX)  # grandalf's layers are rows, so its x is our y.
    edges = [Edge(vertices[used], vertices[lemma]) for lemma in uses for used in uses[lemma]]
    layout = SugiyamaLayout(graph_core(list(vertices.values()), edges))
    layout.xspace, layout.dw = GAP, 0
    layout.init_all(optimize=True)
    layout.draw(8)
    top = min(vertex.view.xy[0] for column in layout.layers for vertex in column)
    nodes, x = {}, MARGIN
    for column in layout.layers:
        lemmas = {vertex: getattr(vertex, "data", None) for vertex in column}
        longest = max(len(lemma.name) for lemma in lemmas.values() if lemma)
        width = round(longest * CHARACTER) + 2 * PADDING
        for vertex, lemma in lemmas.items():
            y = round(vertex.view.xy[0] - top) + BOX // 2 + MARGIN
            nodes[vertex] = Node(lemma, x, y, width)
        x += width + GUTTER
    arrows = []
    for edge in edges:
        by_column = layout.ctrls.get(edge) or dict(enumerate(edge.v))
        route = [nodes[by_column[column]] for column in sorted(by_column)]
        arrows.append(Arrow((route[0], route[-1]), _path(route)))
    height = max(node.y for node in nodes.values()) + BOX // 2 + MARGIN
    boxes = [node for node in nodes.values() if node.lemma]
    return Drawing(x - GUTTER + MARGIN, height, boxes, arrows)


def _path(route: list[Node]) -> str:
    steps = [f"M{route[0].x + route[0].width} {route[0].y}"]
    for left, right in pairwise(route):
        # The curve ends early, so that the arrowhead sits on a level stretch.
        end, middle = right.x - PADDING, right.x - (GUTTER + PADDING) // 2
        steps.append(f"C{middle} {left.y} {middle} {right.y} {end} {right.y}")
        steps.append(f"H{right.x if right.lemma else right.x + right.width}")
    return "".join(steps)
