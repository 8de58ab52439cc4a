"""Seeds the generators of random numbers, so that every run and every call is repeatable."""

import gc
import random
from collections.abc import Iterable
from typing import Any

import numpy as np


class _SeedSource(random.Random):
    """Gives a seed to each generator that is made without one."""

    used = False

    def getrandbits(self, k: int, /) -> int:
        self.used = True
        return super().getrandbits(k)


SEED_SOURCE = _SeedSource(0)
# What the two global generators give first after `seed_everything()`.
FIRST_NUMBERS = random.Random(0).random(), np.random.RandomState(0).random()
# torch's global generator, in a runner that has torch. The other libraries draw from numpy's.
TORCH_GENERATORS: list[Any] = []


def seed_everything(seed: int = 0) -> None:
    random.seed(seed)
    SEED_SOURCE.seed(seed)
    np.random.seed(seed)
    for generator in TORCH_GENERATORS:
        generator.manual_seed(seed % 2**64)


def drew_numbers() -> bool:
    """Says whether a global generator was used since `seed_everything()`. It uses them itself."""
    return (random.random(), np.random.random()) != FIRST_NUMBERS or any(
        not generator.get_state().equal(type(generator)().manual_seed(0).get_state())
        for generator in TORCH_GENERATORS
    )


def restart_generators(values: Iterable[Any]) -> None:
    """Puts each numpy or torch Generator among a program's globals back to its own seed."""
    for value in values:
        if type(value) is np.random.Generator:
            bits = value.bit_generator
            if isinstance(bits.seed_seq, np.random.SeedSequence):
                bits.state = type(bits)(bits.seed_seq).state
        elif TORCH_GENERATORS and type(value) is type(TORCH_GENERATORS[0]):
            value.manual_seed(value.initial_seed())


def reseed_all_generators(seed: int) -> None:
    """Gives new seeds to the global generators, and to every one that the program holds."""
    seed_everything(seed)
    for value in gc.get_objects():
        if issubclass(type(value), np.random.BitGenerator):
            value.state = type(value)(SEED_SOURCE.getrandbits(64)).state
        elif type(value) is random.Random:
            value.seed(SEED_SOURCE.getrandbits(64))
