"""Which jobs share the machine, and what happens when a worker dies."""

import os
from dataclasses import replace
from functools import partial

import pytest

from lexspec.data.base.threads import limit_threads, thread_count
from lexspec.pipeline.jobs.composing import compose
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.runs import side_by_side

from support import dying_elsewhere


@pytest.fixture(scope="module")
def job():
    return compose(["model=retrofit", "search=random"], Files())


def threads_of(job):
    return thread_count()


def test_short_timed_or_large_jobs_run_alone(job, monkeypatch):
    monkeypatch.setattr(side_by_side, "Crew", None)
    monkeypatch.setattr(side_by_side, "available_memory", lambda: (5e9, ""))
    short = replace(job, search=replace(job.search, trials=3))
    with limit_threads(2):
        for each in (short, replace(job, warm_up=True), replace(job, vocabulary="all")):
            assert side_by_side.run_side_by_side(threads_of, [each] * 3) == [2, 2, 2]


def test_the_job_of_a_killed_worker_runs_again_alone(job, tmp_path, monkeypatch):
    monkeypatch.setattr(side_by_side, "available_memory", lambda: (5e9, ""))
    work = partial(dying_elsewhere, os.getpid(), tmp_path / "died")
    with limit_threads(2):
        found = side_by_side.run_side_by_side(work, [replace(job, seed=n) for n in range(3)])
    assert found == [(0, 1), (1, 2), (2, 1)]
