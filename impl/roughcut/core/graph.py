"""An annotation as a networkx graph."""

from typing import Any

import networkx

from .relations import UNALIGNED, Argument, Extent, Layered, Ref


def as_graph(annotation: Layered) -> Any:
    """Units are nodes under their numbers or names, and relations under their `Ref`.

    An edge has the `argument` that it stands for, counted from 0. An extent has an edge for each
    of its units. Possible relations are numbered after the sure ones of their layer.
    """
    graph = networkx.MultiDiGraph()
    graph.add_nodes_from(range(annotation.length or 0), kind="unit")
    if not isinstance(annotation.units, int | None):
        networkx.set_node_attributes(graph, dict(enumerate(annotation.units)), "text")
    for layer, sure in annotation.layers.items():
        relations = [*sure, *annotation.possible.get(layer, ())]
        for position, (label, arguments) in enumerate(relations):
            node = Ref(layer, position)
            graph.add_node(
                node, kind="relation", layer=layer, label=label, sure=position < len(sure)
            )
            for number, argument in enumerate(arguments):
                for target in _targets(argument):
                    if target not in graph:
                        graph.add_node(target, kind="unit")
                    graph.add_edge(node, target, argument=number)
    return graph


def _targets(argument: Argument) -> list[Argument]:
    if isinstance(argument, Extent):
        return [unit for start, end in argument.pieces for unit in range(start, end)]
    return [] if argument is UNALIGNED else [argument]
