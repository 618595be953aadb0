"""The test of how many of a task's pairs the lexicon lists, whether or not they have vectors."""

import numpy as np

from lexspec.data.loading import merged
from lexspec.pipeline.fit.constraints import read_lexicons
from lexspec.pipeline.jobs.job import Job
from lexspec.pipeline.reproduce.claims import Judged, Rows, Test, Titles, by_values


def listed_test(job: Job) -> Test:
    """Return the test for the task and the lexicon of `job`."""

    def listed(
        _: Rows, titles: Titles, percent: float, points: float, antonyms: bool = False
    ) -> Judged:
        """Count all pairs of the task, or only those of the benchmarks that are `antonyms`."""
        chosen = [pair for name in titles for pair in job.task.benchmark(name).pairs]
        signs = merged(read_lexicons(job)).signs(chosen if antonyms else job.task.pairs())
        share = 100 * np.mean(signs < 0 if antonyms else signs != 0)
        return by_values([abs(share - percent) <= points]), f"it lists {share:.1f}%"

    return listed
