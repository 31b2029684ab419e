from roughcut_spec import minerr


def both_ways(reference, prediction):
    return minerr(reference, prediction) + minerr(prediction, reference)
