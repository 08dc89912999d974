from irislab._support import progress


def test_the_progress_bar_appears_late_and_is_wiped(monkeypatch):
    lines, clock = [], [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(progress, "_terminal_line", lines.append)
    with progress.progress("Work", 4) as advance:
        advance(1)
        clock[0] = 2
        advance(1)
    assert lines == [f"Work [{'#' * 15}{'-' * 15}] 50%", ""]
