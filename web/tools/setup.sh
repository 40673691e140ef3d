#!/usr/bin/env bash
# Installs the compiler and the libraries into the user's cache directory, by package name only, and prints
# that directory. A second run, or a second checkout, finds everything in place and returns at once.
#
#   setup.sh [lint] [peers] [polca]    also install the linters, or the programs that we compare with
set -euo pipefail

cache=${FORMICARIUM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/formicarium}
mkdir -p "$cache"

conda_client() {
  command -v micromamba || command -v mamba || command -v conda || {
    echo "Formicarium gets its compiler from conda-forge and found no conda client." >&2
    echo "Install micromamba (or mamba, or conda), put it on PATH, and run this command again." >&2
    return 1
  }
}

# conda_prefix NAME PACKAGE...: the stamp holds the package list, so a changed pin installs afresh.
conda_prefix() {
  local prefix=$cache/$1 client
  shift
  [ "$(cat "$prefix/.packages" 2>/dev/null)" = "$*" ] && return
  client=$(conda_client)
  echo "Installing $* into $prefix" >&2
  rm -rf "$prefix"
  MAMBA_ROOT_PREFIX=$cache/mamba "$client" create --yes --quiet --prefix "$prefix" \
    --override-channels --channel conda-forge "$@" >&2
  echo "$*" >"$prefix/.packages"
}

# Debian's own mirror, or nothing on any other system.
debian_mirror() {
  [ -e /usr/share/keyrings/debian-archive-keyring.gpg ] || return 0
  # shellcheck disable=SC2016
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 2>/dev/null |
    awk '$2 ~ /^(bookworm|trixie|stable)$/ && !seen++ {print $1}'
}

# debian_source NAME PACKAGE SHA256 STRIP [PATTERN]: unpacks an upstream tarball from trixie's source
# packages, with apt state of its own so that it needs no root. The hash is the pin, because point
# releases replace Debian revisions.
debian_source() {
  local target=$cache/src/$1 package=$2 hash=$3 strip=$4 apt=$cache/apt
  shift 4
  [ "$(cat "$target/.hash" 2>/dev/null)" = "$hash" ] && return
  local options=(-qq -o APT::Sandbox::User="$(id -un)" -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts="$apt/none"
    -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt/cache")
  rm -rf "$apt/download" "$target"
  mkdir -p "$apt"/{lists/partial,cache,none,download} "$target"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$apt/sources.list"
  apt-get "${options[@]}" update --error-on=any >&2
  (cd "$apt/download" && apt-get "${options[@]}" source --tar-only --download-only "$package/trixie" >&2)
  local tarball=("$apt"/download/*.orig.tar.?z)
  echo "$hash  ${tarball[0]}" | sha256sum --check --quiet >&2
  tar xf "${tarball[0]}" -C "$target" --strip-components="$strip" --wildcards "$@"
  echo "$hash" >"$target/.hash"
}

conda_prefix emsdk emscripten=4.0.9
# A second prefix, because Emscripten's package pins binaryen 117, which cannot link at -O2 and up.
conda_prefix tools binaryen=121 'cmake>=3.25,<4' ninja ccache fonttools font-ttf-ibm-plex-sans=1.1.0 \
  eigen=5.0.1 xsimd=14.2.0 fmt=12.2.0 libboost-headers=1.91.0 magic_enum=0.9 fast_float=8 \
  nlohmann_json=3.12.0 doctest=2.5.2
# The site carries its libraries' licences, which conda leaves in a download directory that users may clear.
for package in eigen xsimd fmt libboost-headers magic_enum fast_float font-ttf-ibm-plex-sans; do
  record=("$cache/tools/conda-meta/$package"-[0-9]*.json)
  [ -d "$cache/tools/licences/$package" ] && continue
  mkdir -p "$cache/tools/licences"
  cp -R "$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "${record[0]}")/info/licenses" \
    "$cache/tools/licences/$package"
done
config=$cache/emsdk/lib/emscripten-4.0.9/.emscripten
if ! grep -qF "BINARYEN_ROOT = '$cache/tools'" "$config"; then
  echo "BINARYEN_ROOT = '$cache/tools'" >>"$config"
fi

# Elsewhere CMake's FetchContent downloads the same upstream releases (src/ui/libraries.cmake).
mirror=$(debian_mirror)
if [ -n "$mirror" ]; then
  debian_source sdl2 libsdl2 d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277 1
  debian_source imgui imgui ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c 1
  debian_source implot mangohud 39d41ff564cd46b99a8514d35ff0cc1cd4ec5ab093347ca552bd7f7572a4064f 3 \
    '*/subprojects/implot-0.16/*'
fi

for extra in "$@"; do
  case $extra in
  lint) conda_prefix lint clang-tools=22 actionlint shellcheck ;;
  peers) conda_prefix peers python=3.12 numpy scipy scikit-learn scikit-fuzzy kmodes skrebate python-igraph ;;
  polca) conda_prefix polca r-polca ;;
  *) echo "setup.sh: unknown extra '$extra'; use lint, peers or polca" >&2 && exit 2 ;;
  esac
done

echo "$cache"
