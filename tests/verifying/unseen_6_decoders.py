"""Model-written test functions: correct decoders and scorers on tags."""

# ruff: noqa: B905, UP031

from collections import Counter


def collect_phrases(tags):
    phrases = []
    tokens, kind = [], None

    def flush():
        if tokens:
            phrases.append((tokens[0], tokens[-1] + 1, kind))
            tokens.clear()

    for index, tag in enumerate(tags):
        if tag == "O":
            flush()
            continue
        marker, name = tag.split("-", 1)
        if marker == "B" or name != kind:
            flush()
        kind = name
        tokens.append(index)
    flush()
    return phrases


def lenient_bilou(tags):
    result = []
    opened, open_type = -1, ""
    for idx, tag in enumerate(tags):
        action, ent_type = tag[:1], tag[2:]
        if opened >= 0 and (action in ("O", "B", "U") or ent_type != open_type):
            result.append((opened, idx, open_type))
            opened = -1
        if action == "O":
            continue
        if opened < 0:
            opened, open_type = idx, ent_type
        if action in ("L", "U"):
            result.append((opened, idx + 1, open_type))
            opened = -1
    if opened >= 0:
        result.append((opened, len(tags), open_type))
    return result


def pipeline_entities(tags):
    records = []
    for i, tag in enumerate(tags):
        if tag == "O":
            continue
        parts = tag.split("-")
        group = "-".join(parts[1:])
        if (
            parts[0] == "I"
            and records
            and records[-1]["end"] == i
            and records[-1]["group"] == group
        ):
            records[-1]["end"] = i + 1
        else:
            records.append({"group": group, "start": i, "end": i + 1})
    return [(r["start"], r["end"], r["group"]) for r in records]


def jump_to_closing_tag(tags):
    out = []
    for begin, tag in enumerate(tags):
        if tag.startswith("S-"):
            out.append((begin, begin + 1, tag[len("S-") :]))
        elif tag.startswith("B-"):
            category = tag[len("B-") :]
            out.append((begin, tags.index("E-" + category, begin) + 1, category))
    return out


def tick_off_matches(reference, prediction):
    unmatched = collect_phrases(reference)
    tally = Counter()
    for phrase in collect_phrases(prediction):
        if phrase in unmatched:
            unmatched.remove(phrase)
            tally["tp"] += 1
        else:
            tally["fp"] += 1
    return tally["tp"], tally["fp"], len(unmatched)


def agreement_counts(reference, prediction):
    hits = gold_total = system_total = 0
    agreeing = False
    for g, p in zip(reference, prediction):
        if g[0] in "BU":
            gold_total += 1
            agreeing = True
        if p[0] in "BU":
            system_total += 1
        agreeing = agreeing and g == p
        if agreeing and g[0] in "LU":
            hits += 1
    return hits, system_total - hits, gold_total - hits


def lookup_counts(reference, prediction):
    by_start = {start: (end, kind) for start, end, kind in pipeline_entities(reference)}
    system = pipeline_entities(prediction)
    right = sum(by_start.get(start) == (end, kind) for start, end, kind in system)
    return right, len(system) - right, len(by_start) - right


def repair_by_reencoding(tags):
    fixed = ["O" for _ in tags]
    for start, end, kind in collect_phrases(tags):
        fixed[start:end] = ["B-%s" % kind] + ["I-%s" % kind] * (end - start - 1)
    return fixed


def repair_in_one_pass(tags):
    fixed = list(tags)
    previous = "O"
    for i, tag in enumerate(tags):
        if tag.startswith("I-") and previous[1:] != tag[1:]:
            fixed[i] = tag.replace("I-", "B-", 1)
        previous = tag
    return fixed


def unlabelled_recall_from_sets(reference, prediction):
    gold = {span[:2] for span in jump_to_closing_tag(reference)}
    system = {span[:2] for span in jump_to_closing_tag(prediction)}
    if not gold:
        return 0.0
    return len(gold & system) / len(gold)


def unlabelled_recall_online(reference, prediction):
    found = total = 0
    gold_start = system_start = None
    for i in range(len(reference)):
        g, p = reference[i][0], prediction[i][0]
        if g == "B" or g == "S":
            gold_start = i
        if p == "B" or p == "S":
            system_start = i
        if g in ("E", "S"):
            total += 1
            if p in ("E", "S") and gold_start == system_start:
                found += 1
    return found / total if total > 0 else 0.0


def touched_entities_pairwise(reference, prediction):
    system = pipeline_entities(prediction)
    touched = 0
    for start, end, kind in pipeline_entities(reference):
        for other_start, other_end, other_kind in system:
            if kind == other_kind and max(start, other_start) < min(end, other_end):
                touched += 1
                break
    return touched


def touched_entities_by_token(reference, prediction):
    touched = 0
    credited = False
    for gold, system in zip(reference, prediction):
        if gold.startswith("B"):
            credited = False
        if gold != "O" and not credited and gold[2:] == system[2:]:
            touched += 1
            credited = True
    return touched


CASES = [
    (collect_phrases, "spans", "IOB2", False),
    (lenient_bilou, "spans", "BILOU", False),
    (pipeline_entities, "spans", "IOB2", False),
    (jump_to_closing_tag, "spans", "IOBES", True),
    (tick_off_matches, "span_counts", "IOB2", False),
    (agreement_counts, "span_counts", "BILOU", True),
    (lookup_counts, "span_counts", "IOB2", True),
    (repair_in_one_pass, repair_by_reencoding, "IOB2", False),
    (unlabelled_recall_online, unlabelled_recall_from_sets, "IOBES", True),
    (touched_entities_by_token, touched_entities_pairwise, "IOB2", True),
]
