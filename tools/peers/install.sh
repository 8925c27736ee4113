#!/usr/bin/env bash
# Creates a conda environment with the peer versions that docs/performance.md was measured with.
set -euo pipefail

if [[ $# -ne 1 ]]; then
	echo "usage: install.sh ENVIRONMENT_DIRECTORY" >&2
	exit 2
fi

python_packages=(python=3.12 numpy minisom=2.3.6 matplotlib-base=3.11.2)
r_packages=(r-base=4.5 r-kohonen=3.0.13)
micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${python_packages[@]}" "${r_packages[@]}"
