"""The fuzz targets, without the fuzzer: their seeds, cut short at every length."""

import pytest

from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_accepts_its_first_seed_and_survives_every_truncation(name):
    target = TARGETS[name]
    target.parse(target.seeds[0])
    for seed in target.seeds:
        for length in range(len(seed) + 1):
            target.run(seed[:length])
