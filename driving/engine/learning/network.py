"""A small fully connected network with ReLU, trained by Adam."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

type Reals = NDArray[np.float32]


class Network:
    def __init__(self, sizes: tuple[int, ...], chance: np.random.Generator) -> None:
        self.weights = [
            chance.normal(0, (2 / inputs) ** 0.5, (inputs, outputs)).astype(np.float32)
            for inputs, outputs in pairwise(sizes)
        ]
        self.weights[-1] *= 0.01  # start with no opinion
        self.biases = [np.zeros(outputs, np.float32) for outputs in sizes[1:]]
        self._moments = [(np.zeros_like(p), np.zeros_like(p)) for p in self.weights + self.biases]
        self._updates = 0

    def signals(self, inputs: Reals) -> list[Reals]:
        """Each layer's signal, from the inputs to the outputs, with a row for each case."""
        signals = [inputs]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            signal = signals[-1] @ weights
            signal += biases
            if weights is not self.weights[-1]:
                np.maximum(signal, 0, out=signal)
            signals.append(signal)
        return signals

    def gradients(self, signals: list[Reals], slope: Reals) -> list[Reals]:
        """Of a loss with this slope at the outputs: by each layer's weights, then its biases."""
        by_weights: list[Reals] = []
        by_biases: list[Reals] = []
        for layer in reversed(range(len(self.weights))):
            by_weights.insert(0, signals[layer].T @ slope)
            by_biases.insert(0, slope.sum(axis=0))
            if layer:
                slope = slope @ self.weights[layer].T
                slope *= signals[layer] > 0
        return by_weights + by_biases

    def descend(self, signals: list[Reals], slope: Reals, rate: float) -> None:
        self._updates += 1
        rate *= (1 - 0.999**self._updates) ** 0.5 / (1 - 0.9**self._updates)
        for values, gradient, (mean, square) in zip(
            self.weights + self.biases, self.gradients(signals, slope), self._moments, strict=True
        ):
            # The tiny term keeps a dead unit's moments from becoming denormal, which is slow.
            gradient += 1e-12
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            values -= rate * mean / (np.sqrt(square) + 1e-8)
