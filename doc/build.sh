#!/usr/bin/env bash
# Builds the manual and the API reference. Any warning is an error.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install-packages python3-sphinx doxygen
mkdir -p build/doc
sphinx-build -q -E -W --keep-going doc/source build/doc/manual
doxygen doc/Doxyfile
echo "Open build/doc/manual/wsn.html and build/doc/api/index.html"
