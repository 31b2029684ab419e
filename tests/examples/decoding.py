from seqeval.metrics.sequence_labeling import get_entities


def my_spans(tags):
    found, start, kind = [], 0, None
    for index, tag in enumerate([*tags, "O"]):
        if kind and tag != "I-" + kind:
            found.append((start, index, kind))
            kind = None
        if tag != "O" and not kind:
            start, kind = index, tag[2:]
    return found


def seqeval_spans(tags):
    return [(start, last + 1, kind) for kind, start, last in get_entities(tags)]
