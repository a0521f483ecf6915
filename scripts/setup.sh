# shellcheck shell=bash
# Sourced by the other scripts: finds or installs the toolchain, and builds with it.
# Everything that it prints goes to standard error.

root=$(cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.." && pwd)
preset=release
build=$root/build/$preset
cache=${XDG_CACHE_HOME:-$HOME/.cache}/meniscus

has_toolchain() {
  local path
  for path in bin/cmake bin/ninja bin/c++ lib/cmake/Qt6Charts lib/cmake/Qt6ShaderTools include/glm \
    include/nlohmann include/tiny_obj_loader.h include/CLI include/vulkan/vulkan.h include/GL/gl.h; do
    [[ -e $1/$path ]] || return 1
  done
}

# Waits for other copies of these scripts that work in the same folder.
lock() {
  mkdir -p "$1"
  exec 9>"$1/.lock"
  if command -v flock >/dev/null; then flock 9; fi
}

# Makes a conda environment in the folder $1 from the file $2, unless it is there. $3 says what it holds.
install_environment() (
  lock "$cache"
  [[ ! -e $1/.complete ]] || exit 0
  installer=$(type -P micromamba mamba conda | head -n 1) || true
  installer=${installer:-${MAMBA_EXE:-${CONDA_EXE:-}}}
  if [[ -z $installer ]]; then
    echo "Meniscus installs its compiler and Qt with micromamba, mamba or conda, and found none of them."
    echo "Install one (micromamba is a single file and needs no root), then run this command again."
    exit 3
  fi
  echo "Installing $3 into $1. This happens once."
  rm -rf "$1" # what an interrupted installation left
  # Before 23.7, conda has no --yes here.
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$installer" env create --quiet --prefix "$1" --file "$2"
  touch "$1/.complete"
) >&2

# Sets $prefix to the active environment if that will do, else to our own.
find_toolchain() {
  if [[ -n ${CONDA_PREFIX:-} ]] && has_toolchain "$CONDA_PREFIX"; then
    prefix=$CONDA_PREFIX
    return
  fi
  prefix=$cache/env-$(grep -v '^ *#' "$root/environment.yml" | cksum | cut -d' ' -f1)
  install_environment "$prefix" "$root/environment.yml" "the toolchain, of about 3 GB,"
}

# Sets $python_prefix to an environment with Python and all that the package, its examples and its checks need.
find_python() {
  local file=$root/app/python/environment.yml
  python_prefix=$cache/python-$(grep -v '^ *#' "$file" | cksum | cut -d' ' -f1)
  install_environment "$python_prefix" "$file" Python
}

# Brings a CMake target up to date, in silence if it already is.
build_target() (
  lock "$build"
  export PATH=$prefix/bin:$PATH CCACHE_DIR=${CCACHE_DIR:-$cache/ccache} CCACHE_BASEDIR=$root
  export CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros # or it can't cache precompiled headers
  if [[ ! -e $build/build.ninja || $(cat "$build/.toolchain" 2>/dev/null) != "$prefix $root" ]]; then
    cmake -S "$root" --preset "$preset" --fresh --log-level=WARNING \
      -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_COMPILER="$prefix/bin/c++"
    echo "$prefix $root" >"$build/.toolchain"
  fi
  if [[ -x $build/meniscus || $1 == build.ninja ]]; then
    ninja -C "$build" --quiet "$1" | sed '/^ninja: \(no work\|Entering\)/d'
  else
    echo "Building Meniscus. The first build takes a few minutes."
    ninja -C "$build" "$1"
  fi
) >&2
