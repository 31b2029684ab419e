"""A decoder of tags that takes for granted that every span starts with B."""


def my_spans(tags):
    found = []
    for token, tag in enumerate(tags):
        if tag.startswith("B-"):
            found.append((token, token + 1, tag[2:]))
        elif tag.startswith("I-") and found and found[-1][1] == token:
            found[-1] = (found[-1][0], token + 1, found[-1][2])
    return found
