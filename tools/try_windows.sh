#!/bin/bash
# Runs Windows' own Python under Wine: run.cmd sets the project up, and tools/windows_evening.py plays with it.
#   sudo tools/try_windows.sh FOLDER
# It needs debootstrap, micromamba and what ./run test installs, and takes what is committed.
# Bookworm's Wine is too old for pydantic.
set -euo pipefail
# shellcheck source=tools/debian_root.sh
source "$(dirname "$0")/debian_root.sh"

root=$(realpath -m "${1:?a folder}")/root
make_root trixie "$root"
[[ -e $root/usr/bin/wine ]] || in_root "$root" apt-get install -y -qq --no-install-recommends wine wine64
[[ -e $root/python/python.exe ]] || micromamba create -q -y -p "$root/python" --platform win-64 -c conda-forge python=3.12

# pip checks certificates through a part of Windows that Wine lacks, so its wheels are fetched here.
bin=$(dirname "$0")/../.venv/bin
{ cat "$root/source/requirements/run.txt"; printf 'hatchling\neditables\n'; } |
    "$bin/uv" pip compile - --quiet --python-platform windows --python-version 3.12 --no-header --no-annotate >"$root/wheels.txt"
"$bin/pip" download --quiet --no-deps --only-binary :all: --platform win_amd64 --python-version 3.12 -r "$root/wheels.txt" -d "$root/wheels"
"$bin/companion" download --quiet hearing --models "$root/models"
espeak-ng -v en-gb -w "$root/source/call.wav" forty-two

# OpenCV's pool of threads fails under Wine.
mkdir -p "$root/one-thread" && echo "import cv2; cv2.setNumThreads(0)" >"$root/one-thread/sitecustomize.py"

# The environment is kept from one try to the next, in a folder with a space in its name, as many have.
in_root "$root" env WINEDEBUG=-all WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml=' WINEPATH='Z:\python;Z:\python\Library\bin' \
    XDG_RUNTIME_DIR=/tmp PIP_NO_INDEX=1 PIP_FIND_LINKS='Z:\wheels' TAVERN_MODELS='Z:\models' \
    bash -ec 'mkdir -p "/My Games" && cp -r /source/. "/My Games" && cd "/My Games"
        wine cmd /c "run.cmd --version" </dev/null 2>&1 | cat
        set -o pipefail
        PYTHONPATH=Z:/one-thread wine .venv/Scripts/python.exe -m tools.windows_evening call.wav </dev/null 2>&1 | cat'
