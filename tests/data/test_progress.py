from lexspec.data.base.progress import progress_bar


def test_the_time_left_follows_from_a_share_of_the_whole(monkeypatch):
    lines = []
    monkeypatch.setattr("lexspec.data.base.progress.say", lines.append)
    monkeypatch.setattr("rich.progress.Task.elapsed", 60)
    with progress_bar("training", 1, plain=True) as advance:
        advance(0.25)
    assert lines == ["training, 0:03:00 left"]
