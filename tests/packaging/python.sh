#!/usr/bin/env bash
# usage: python.sh PYTHON
# Has pip build a wheel from a git URL, installs it outside the checkout, and executes the example notebook with it.
# PYTHON must have pip, scikit-build-core, pybind11, NumPy, pandas, mypy, nbclient and ipykernel, since nothing is fetched.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

git init -q -b main origin
tar -C "$root" -c CMakeLists.txt LICENSE README.md pyproject.toml cmake packaging include python solver verify | tar -C origin -x
git -C origin add .
git -C origin -c user.name=test -c user.email=test@localhost commit -q -m 'The working tree'

# An unoptimised build takes a third of the time.
CMAKE_BUILD_PARALLEL_LEVEL=$("$root/dev" cores) "$1" -m pip wheel -q --no-index --no-deps --no-build-isolation \
  -C cmake.build-type=None "git+file://$work/origin"
rm -rf origin
"$1" -m venv --system-site-packages environment
export PATH=$work/environment/bin:$PATH
python -m pip install -q --no-index nimprove-*.whl

python -m mypy --strict -c 'import nimprove; period: int = nimprove.Game([2, 5, 7]).periods().period'
python - "$root/docs/example.ipynb" <<'SCRIPT'
import sys

import nbclient
import nbformat
from traitlets.config import Config

notebook = nbformat.read(sys.argv[1], as_version=4)
nbclient.execute(notebook, config=Config(KernelManager={"transport": "ipc"}))
shown = {kind for cell in notebook.cells for output in cell.get("outputs", []) for kind in output.get("data", {})}
assert shown >= {"text/html", "image/svg+xml"}, shown
SCRIPT
