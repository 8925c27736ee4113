#!/usr/bin/env bash
# Trains one SOM with Selforg and with each peer, on one thread, and prints a line of JSON per program.
set -euo pipefail

if [[ $# -ne 4 ]]; then
	echo "usage: compare_training.sh DATA_DIRECTORY square|digits|blobs LATTICE_SIDE STEP_COUNT" >&2
	exit 2
fi
samples_path=$1/$2.csv
weights_path=$1/$2-$3-weights.csv
side=$3
step_count=$4
script_directory=$(dirname "$0")
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1

selforg run som --data "$samples_path" --start "$weights_path" --steps "$step_count" --timing --json \
	--set rows="$side" --set cols="$side" --set scale=none \
	--set rate=0.5 --set rate-end=0.01 --set rate-decay=linear \
	--set radius=$((side / 2)) --set radius-end=1 --set radius-decay=linear |
	python -c '
import json, sys
result = json.load(sys.stdin)
samples_per_second = round(result["steps"] / result["train_seconds"])
print(json.dumps({"program": "selforg", "samples_per_second": samples_per_second, "quantization_error": result["metrics"]["qe"]}))'

Rscript "$script_directory/train_kohonen.R" "$samples_path" "$weights_path" "$step_count"
python "$script_directory/train_minisom.py" "$samples_path" "$weights_path" "$step_count"

build_directory=$(mktemp -d)
trap 'rm -r "$build_directory"' EXIT
gcc -O3 -march=native -Wall -o "$build_directory/train_loop" "$script_directory/train_loop.c" -lm
"$build_directory/train_loop" "$samples_path" "$weights_path" "$step_count"
