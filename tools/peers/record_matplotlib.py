"""Records a 20×20 SOM on 2,000 points beside its error curve, at 1280×720 and 25 frames per second.

A .gif file is written by FuncAnimation and ffmpeg's palette filters. An .mp4 file is written by the fastest method that
matplotlib offers: only the animated artists are redrawn, and raw frames are piped to ffmpeg.
"""

import argparse
import subprocess
from pathlib import Path

import numpy as np
from matplotlib.animation import FFMpegWriter, FuncAnimation
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from train_minisom import create_som

WIDTH, HEIGHT, DPI = 1280, 720, 100
FRAMES_PER_SECOND = 25
STEPS_PER_FRAME = 50
LATTICE_SIDE = 20
SAMPLE_COUNT = 2000


class TrainingAnimation:
    """A SOM and the figure that displays its training."""

    def __init__(self, frame_count: int) -> None:
        self.frame_count = frame_count
        self.step_count = frame_count * STEPS_PER_FRAME
        generator = np.random.default_rng(1)
        self.samples = generator.random((SAMPLE_COUNT, 2))
        self.inputs = generator.choice(self.samples, self.step_count)
        self.som = create_som(generator.uniform(0.45, 0.55, (LATTICE_SIDE, LATTICE_SIDE, 2)))
        self.steps: list[int] = []
        self.errors: list[float] = []

        self.figure = Figure(figsize=(WIDTH / DPI, HEIGHT / DPI), dpi=DPI)
        self.canvas = FigureCanvasAgg(self.figure)
        map_axes = self.figure.add_axes((0.04, 0.09, 0.48, 0.84), xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect=1)
        map_axes.set_title(f"Self-organizing map, {LATTICE_SIDE} × {LATTICE_SIDE}")
        map_axes.scatter(self.samples[:, 0], self.samples[:, 1], s=9, color="lightsteelblue", linewidths=0)
        error_axes = self.figure.add_axes((0.59, 0.09, 0.38, 0.84), xlim=(0, self.step_count), ylim=(0, 0.35), xlabel="step")
        error_axes.set_title("Quantization error")
        error_axes.grid(alpha=0.3)

        self.edges = map_axes.add_collection(LineCollection([], colors="0.2", linewidths=1))
        self.units = map_axes.plot([], [], "o", color="tab:red", markersize=4, markeredgewidth=0)[0]
        self.error_curve = error_axes.plot([], [], linewidth=2)[0]
        self.status_text = error_axes.text(0.97, 0.95, "", transform=error_axes.transAxes, horizontalalignment="right", fontsize=13)

    def get_animated_artists(self) -> list[Artist]:
        return [self.edges, self.units, self.error_curve, self.status_text]

    def advance_frame(self, frame_index: int) -> list[Artist]:
        """Trains the steps of frame_index, and returns the updated artists."""
        end_step = (frame_index + 1) * STEPS_PER_FRAME
        for step in range(end_step - STEPS_PER_FRAME, end_step):
            x = self.inputs[step]
            self.som.update(x, self.som.winner(x), step, self.step_count)
        self.steps.append(end_step)
        self.errors.append(self.som.quantization_error(self.samples))

        weights = self.som.get_weights()
        self.edges.set_segments(np.concatenate([weights, weights.swapaxes(0, 1)]))
        self.units.set_data(weights[..., 0].ravel(), weights[..., 1].ravel())
        self.error_curve.set_data(self.steps, self.errors)
        self.status_text.set_text(f"step {end_step}, error {self.errors[-1]:.4f}")
        return self.get_animated_artists()


def write_gif(animation: TrainingAnimation, output_path: Path) -> None:
    palette_filter = "split[frames][copy];[copy]palettegen[palette];[frames][palette]paletteuse"
    writer = FFMpegWriter(FRAMES_PER_SECOND, extra_args=["-filter_complex", palette_filter])
    FuncAnimation(
        animation.figure,
        animation.advance_frame,
        frames=animation.frame_count,
        init_func=animation.get_animated_artists,
        blit=True,
    ).save(output_path, writer)


def write_mp4(animation: TrainingAnimation, output_path: Path) -> None:
    canvas = animation.canvas
    for artist in animation.get_animated_artists():
        artist.set_animated(True)  # excludes it from the background
    canvas.draw()
    background = canvas.copy_from_bbox(animation.figure.bbox)

    input_options = f"-f rawvideo -pixel_format rgba -video_size {WIDTH}x{HEIGHT} -framerate {FRAMES_PER_SECOND} -i pipe:"
    command = ["ffmpeg", "-y", "-loglevel", "error", *input_options.split(), "-codec:v", "libx264", "-pix_fmt", "yuv420p", output_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        for frame_index in range(animation.frame_count):
            canvas.restore_region(background)
            for artist in animation.advance_frame(frame_index):
                animation.figure.draw_artist(artist)
            ffmpeg.stdin.write(canvas.buffer_rgba())
    if ffmpeg.returncode != 0:
        raise subprocess.CalledProcessError(ffmpeg.returncode, command)


def main() -> None:
    writers = {".gif": write_gif, ".mp4": write_mp4}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_path", type=Path)
    parser.add_argument("--frame-count", type=int, default=300)
    arguments = parser.parse_args()
    if arguments.output_path.suffix not in writers:
        parser.error(f"output_path {arguments.output_path} must end in .gif or .mp4")
    writers[arguments.output_path.suffix](TrainingAnimation(arguments.frame_count), arguments.output_path)


if __name__ == "__main__":
    main()
