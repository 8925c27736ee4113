"""Writes the training benchmark's datasets, and their initial weights, as CSV files.

Every file has a header row and only feature columns. The initial weights are in files of their own, so that Selforg and
all peers start from identical values.
"""

import argparse
from pathlib import Path

import numpy as np

DIGITS_PATH = Path(__file__).resolve().parents[2] / "assets" / "data" / "digits.csv"
LATTICE_SIDES = {"square": (10, 30, 100), "digits": (20,), "blobs": (40,)}
INITIAL_ROW_STRIDE = 7919  # a prime, so that adjacent units start from unrelated rows


def generate_blob_images(generator: np.random.RandomState, image_count: int) -> np.ndarray:
    """Returns flattened 28×28 images, each a Gaussian with σ = 4 pixels at a random center, plus noise."""
    centers = generator.uniform(4, 23, (image_count, 2))
    profiles = np.exp(-((np.arange(28) - centers[:, :, None]) ** 2) / 32)
    images = np.einsum("nr,nc->nrc", profiles[:, 0], profiles[:, 1]).reshape(image_count, -1)
    return images + generator.normal(0, 0.02, images.shape)


def write_csv(path: Path, rows: np.ndarray) -> None:
    header = ",".join(f"x{number}" for number in range(1, rows.shape[1] + 1))
    np.savetxt(path, rows, fmt="%.6g", delimiter=",", header=header, comments="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_directory", type=Path)
    output_directory = parser.parse_args().output_directory
    output_directory.mkdir(parents=True, exist_ok=True)

    generator = np.random.RandomState(1)
    datasets = {
        "square": generator.uniform(size=(2000, 2)),
        "blobs": generate_blob_images(generator, 500),
        "digits": np.loadtxt(DIGITS_PATH, delimiter=",", skiprows=1, usecols=range(64)),
    }
    for name, samples in datasets.items():
        write_csv(output_directory / f"{name}.csv", samples)
        for side in LATTICE_SIDES[name]:
            row_indices = [unit_index * INITIAL_ROW_STRIDE % len(samples) for unit_index in range(side * side)]
            write_csv(output_directory / f"{name}-{side}-weights.csv", samples[row_indices])


if __name__ == "__main__":
    main()
