"""Fits the network of csrc/ordering/model.hpp to samples, and rounds it to the core's integers."""

import numpy as np
from numpy.typing import NDArray

TRAITS, PARITIES, CASE_ROWS, CASES, HIDDEN, UNIT = 24, 16, 49, 4, 32, 256
SAMPLE_WIDTH = TRAITS + 1 + CASES + 2
WEIGHT_COUNT = (TRAITS + PARITIES + CASE_ROWS + 2) * HIDDEN + 2
BATCH = 1024

Floats = NDArray[np.float32]
Weights = NDArray[np.int16]


def by_size() -> Weights:
    """The model to start from: the cost doubles with every two cells, and nothing else counts."""
    weights = np.zeros(WEIGHT_COUNT, np.int16)
    weights[0], weights[HIDDEN] = UNIT // 2, UNIT // 4
    weights[-2 - HIDDEN] = UNIT
    return weights


def fit(samples: NDArray[np.int32], steps: int) -> Weights:
    """Minimise the logistic loss of the hits and the gamma loss of the costs, by Adam."""
    rng = np.random.default_rng(0)
    traits = samples[:, :TRAITS].astype(np.float32)
    mean = traits.mean(axis=0)
    # The counts are strongly correlated, and are learned far faster once they are not.
    spread, axes = np.linalg.eigh(np.cov(traits[::7].T))
    whiten = (axes / np.sqrt(spread + 0.05)).astype(np.float32)
    traits = (traits - mean) @ whiten
    rows = samples[:, TRAITS:-2] + np.array([TRAITS] + [TRAITS + PARITIES] * CASES)
    hits = samples[:, -2].astype(np.float32)
    costs = samples[:, -1].astype(np.float32) + 0.25  # a test that the table answers is not free

    first = rng.normal(0, 0.15, (TRAITS + PARITIES + CASE_ROWS, HIDDEN)).astype(np.float32)
    second = rng.normal(0, 0.1, (HIDDEN, 2)).astype(np.float32)
    bias = np.array([-2, 2], np.float32)
    optimiser = Adam([first, second, bias])
    for step in range(steps):
        chosen = rng.integers(len(samples), size=BATCH)
        inputs = np.zeros((BATCH, len(first)), np.float32)
        inputs[:, :TRAITS] = traits[chosen]
        inputs[np.arange(BATCH)[:, None], rows[chosen]] = 1
        hidden = np.maximum(inputs @ first, 0)
        odds, cost = (hidden @ second + bias).T
        errors = np.empty((BATCH, 2), np.float32)
        errors[:, 0] = 1 / (1 + np.exp(-odds)) - hits[chosen]
        errors[:, 1] = 0.25 * np.maximum(1 - costs[chosen] * np.exp(-cost), -30)
        back = (errors @ second.T) * (hidden > 0)
        gradients = [inputs.T @ back, hidden.T @ errors, errors.sum(axis=0)]
        optimiser.step(gradients, rate=0.015 * (1 - step / steps))

    by_trait = np.round(whiten @ first[:TRAITS] * UNIT) / UNIT
    first[TRAITS : TRAITS + PARITIES] -= mean @ by_trait
    first[:TRAITS] = by_trait
    numbers = np.concatenate([first.ravel(), second.T.ravel() / np.log(2), bias / np.log(2)])
    return np.round(numbers * UNIT).astype(np.int16)


class Adam:
    """Kingma and Ba's optimiser with weight decay, which keeps the sums inside 16 bits."""

    def __init__(self, parameters: list[Floats]) -> None:
        self.state = [(p, np.zeros_like(p), np.zeros_like(p)) for p in parameters]
        self.steps = 0

    def step(self, gradients: list[Floats], rate: float) -> None:
        self.steps += 1
        scale = (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for (parameter, mean, square), gradient in zip(self.state, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            parameter -= rate * (scale * mean / (np.sqrt(square) + 1e-3) + 0.02 * parameter)
