# shellcheck shell=bash
# Finds or installs what the other scripts need. Source it from the project's root.
# Tools go in a cache folder outside the checkout, so that a fresh clone reuses them.

cache=${BOTYARD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/botyard}
wasm_target=wasm32-unknown-unknown

say() { printf '\n== %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# Installs Debian packages: as root without asking, and otherwise only with the user's consent.
install_system_packages() {
  local as_root=(env) answer=
  has apt-get || fail "install $* with your system's package manager, and run this again"
  if [ "$(id -u)" != 0 ]; then
    [ ! -t 0 ] || read -r -p "Install $* with sudo apt-get? [y/N] " answer
    [[ $answer == [yY]* ]] || fail "install $*, and run this again"
    as_root=(sudo env)
  fi
  say "Installing $*"
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "$@"
}

conda_installer() { command -v micromamba || command -v mamba || command -v conda; }

# Makes a conda-forge environment in the cache, once, and puts it first on PATH.
use_conda_packages() {
  local prefix=$cache/$1 installer
  shift
  if [ ! -e "$prefix/.complete" ]; then
    installer=$(conda_installer) ||
      fail "install $* yourself, or install micromamba so that this script can"
    say "Installing $* in $prefix"
    rm -rf "$prefix"
    "$installer" create -y -q -p "$prefix" -c conda-forge "$@"
    touch "$prefix/.complete"
  fi
  PATH=$prefix/bin:$PATH
}

# Likewise for a Python environment.
use_python_packages() {
  local prefix=$cache/$1
  shift
  if [ ! -e "$prefix/.complete" ]; then
    say "Installing $* in $prefix"
    python3 -c "import ensurepip" 2>/dev/null || install_system_packages python3-venv
    python3 -m venv --clear "$prefix"
    "$prefix/bin/pip" install -q "$@"
    touch "$prefix/.complete"
  fi
  PATH=$prefix/bin:$PATH
}

use_crate() {
  local root=$cache/$1-$2
  if [ ! -s "$root/.crates.toml" ]; then
    say "Building $1 $2 in $root, which takes some minutes"
    cargo install "$1" --version "$2" --root "$root" "${@:3}"
  fi
  PATH=$root/bin:$PATH
}

try_rustup() {
  if ! has rustup; then
    export RUSTUP_HOME=$cache/rustup CARGO_HOME=$cache/cargo
    PATH=$CARGO_HOME/bin:$PATH
  fi
  if ! has rustup; then
    say "Installing Rust in $cache"
    curl --proto =https -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path || return
  fi
  rustup target list --installed | grep -qx "$wasm_target" || rustup target add "$wasm_target"
}

need_rust_and_trunk() {
  has cc || install_system_packages build-essential
  if [ -e "$cache/rust-1.96/.complete" ] || ! try_rustup; then
    # Behind some package mirrors rustup cannot add the target; conda-forge has a matching pair.
    use_conda_packages rust-1.96 rust=1.96.0 "rust-std-$wasm_target=1.96.0"
  fi
  if ! conda_installer >/dev/null; then
    # Trunk downloads wasm-bindgen and wasm-opt itself.
    has trunk || use_crate trunk 0.21.14 --locked
    return
  fi
  # This way is quicker, and works where only package registries can be reached.
  use_conda_packages trunk-0.21 trunk=0.21 binaryen=121
  # Optimising it further would take two more minutes, and it runs no faster for that.
  CARGO_PROFILE_RELEASE_OPT_LEVEL=1 use_crate wasm-bindgen-cli \
    "$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)" --bin wasm-bindgen
  export TRUNK_OFFLINE=true
  # Offline, Trunk also keeps Cargo from downloading.
  cargo fetch --locked
}

need_linters() {
  cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
  cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
  has shellcheck || install_system_packages shellcheck
  has cppcheck || install_system_packages cppcheck
}

need_python_tools() {
  use_python_packages python-tools ruff mypy pytest numpy gymnasium pettingzoo rosbags
}

need_micropython() {
  if ! has micropython && conda_installer >/dev/null; then
    use_conda_packages micropython micropython
  fi
  has micropython || install_system_packages micropython
}

need_node() {
  if ! has npm || [ "$(node -p 'parseInt(process.versions.node)')" -lt 20 ]; then
    use_conda_packages node-22 nodejs=22
  fi
  if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    npm ci --no-audit --no-fund
  fi
}

find_chromium() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome || true)}
  export CHROMIUM
}

need_browser_tests() {
  need_node
  find_chromium
  if [ -z "$CHROMIUM" ]; then
    install_system_packages chromium
    find_chromium
  fi
}

need_firefox() {
  FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox || true)}
  if [ -z "$FIREFOX" ]; then
    install_system_packages firefox-esr
    FIREFOX=$(command -v firefox-esr)
  fi
  export FIREFOX
}

# Puts the Python package together from a debug build, which saves compiling it again for a wheel.
lay_out_python_package() {
  local built=${CARGO_TARGET_DIR:-$PWD/target} library=so
  [ "$(uname)" != Darwin ] || library=dylib
  rm -rf "$built/python"
  mkdir -p "$built/python"
  cp -r crates/python/botyard "$built/python"
  ln -s "$built/debug/lib_native.$library" "$built/python/botyard/_native.abi3.so"
  export PYTHONPATH=$built/python
}
