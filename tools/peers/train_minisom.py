"""Trains a square SOM with MiniSom, and prints samples per CPU second and the quantization error as JSON."""

import argparse
import json
import math
import time

import numpy as np
from minisom import MiniSom

INITIAL_RATE = 0.5
FINAL_RATE = 0.01


def create_som(initial_weights: np.ndarray) -> MiniSom:
    """Returns a Gaussian SOM for initial_weights, of shape (side, side, dim). σ decays linearly from side/2 to 1."""
    side, _, dim = initial_weights.shape

    def compute_rate(initial_rate: float, step: int, step_count: int) -> float:
        fraction = step / step_count
        return (1 - fraction) * initial_rate + fraction * FINAL_RATE

    som = MiniSom(
        side,
        side,
        dim,
        learning_rate=INITIAL_RATE,
        decay_function=compute_rate,
        sigma=side / 2,
        sigma_decay_function="linear_decay_to_one",
        random_seed=1,
    )
    np.copyto(som.get_weights(), initial_weights)
    return som


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples_path")
    parser.add_argument("weights_path")
    parser.add_argument("step_count", type=int)
    arguments = parser.parse_args()

    samples = np.loadtxt(arguments.samples_path, delimiter=",", skiprows=1)
    initial_weights = np.loadtxt(arguments.weights_path, delimiter=",", skiprows=1)
    side = math.isqrt(len(initial_weights))
    som = create_som(initial_weights.reshape(side, side, samples.shape[1]))

    start_time = time.process_time()
    som.train_random(samples, arguments.step_count)
    training_seconds = time.process_time() - start_time

    result = {
        "program": "minisom",
        "samples_per_second": round(arguments.step_count / training_seconds),
        "quantization_error": float(som.quantization_error(samples)),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
