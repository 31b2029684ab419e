"""Training that is stopped keeps its finished epochs."""

import re
from pathlib import Path

import pytest
from planted import refusal, run

from roughcut.training import fitting, running

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def stopped_in_epoch_3(command, monkeypatch):
    epochs = []

    def batches_of(*arguments, real=fitting.batches_of):
        epochs.append(None)
        if len(epochs) == 3:
            raise KeyboardInterrupt
        return real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(fitting, "batches_of", batches_of)
        return run(*command, status=130)


@pytest.mark.parametrize("step", [1, 2])
def test_the_same_command_goes_on_to_the_same_model(step, train, folder, span_model, monkeypatch):
    command = [*train, folder / "train.conll", "--epochs", 4, "--learning-rate", 0.002, "--crf"]
    command += ["--spans", span_model] * (step == 2)
    run(*command, "-o", "whole")
    first = stopped_in_epoch_3([*command, "-o", "model"], monkeypatch)
    assert re.search(r"epoch 2 of 4: .*; about \d+ s left", first.stderr)
    run("predict", "model", folder / "train.conll", "-o", "predicted")
    assert Path("model").read_bytes() != Path("whole").read_bytes()

    assert re.findall(r"epoch (\d) of 4", run(*command, "-o", "model").stderr) == ["3", "4"]
    assert Path("model").read_bytes() == Path("whole").read_bytes()
    assert not Path("model.checkpoint").exists()


def test_a_checkpoint_serves_no_other_settings_or_data(train, folder, monkeypatch):
    command = [*train, folder / "train.conll", "--epochs", 4, "-o", "model"]
    stopped_in_epoch_3(command, monkeypatch)
    kept = Path("model.checkpoint").read_bytes()
    for change in (["--seed", 1], [folder / "train.cdcp"]):
        assert "no checkpoint of these settings and data" in refusal(*command, *change)
    assert Path("model.checkpoint").read_bytes() == kept
    Path("model.checkpoint").write_bytes(kept[:100])
    assert "delete it to start afresh" in refusal(*command)


@pytest.mark.parametrize(("seconds", "left"), [(2, "18 s"), (60, "9 min"), (600, "1 h 30 min")])
def test_the_time_left_follows_the_pace(seconds, left, monkeypatch):
    clock = iter([0, seconds])
    with monkeypatch.context() as patch:
        patch.setattr(running.time, "monotonic", lambda: next(clock))
        countdown = running.Countdown(10)
        countdown.advance()
        assert str(countdown) == f"about {left} left"
