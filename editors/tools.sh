# shellcheck shell=bash
# Finds or installs the programs that `editors/test` and the scripts in `.ci` need. Source it.

tools_folder=${XDG_CACHE_HOME:-$HOME/.cache}/puzzle-ls/tools

fail() {
  echo "error: $*" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

# Prints the path of conda-forge's build of a program, installing it on first use. A second argument
# names its package. Each gets a prefix of its own, kept off PATH, because it brings programs such as
# Node.js with it.
conda_program() {
  local name=$1 package=${2:-$1}
  local prefix=$tools_folder/$package
  if [[ ! -x $prefix/bin/$name ]]; then
    has micromamba || fail "$name is missing or too old. Install it, or install micromamba to have it fetched."
    echo "Installing $package in $prefix" >&2
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$package" >&2 ||
      fail "micromamba could not install $package."
  fi
  echo "$prefix/bin/$name"
}

installed_or_conda_program() {
  command -v "$1" || conda_program "$@"
}

# Prints the path of a program, installing the named Debian packages if it is missing.
installed_or_debian_program() {
  local name=$1 packages=("${@:2}")
  if ! has "$name"; then
    if ! has apt-get || ((EUID != 0)); then
      fail "$name is missing. Install it; on Debian: sudo apt-get install ${packages[*]}"
    fi
    echo "Installing Debian's ${packages[*]}" >&2
    { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}"; } >&2 ||
      fail "apt-get could not install ${packages[*]}."
  fi
  command -v "$name"
}

neovim_program() {
  if has nvim && nvim --headless --clean -c 'execute has("nvim-0.11") ? "quit" : "cquit"'; then
    command -v nvim
  else
    conda_program nvim
  fi
}

chromium_program() {
  command -v chromium-browser || command -v google-chrome || installed_or_debian_program chromium chromium
}

oldest_rust() {
  sed -n 's/^rust-version = "\(.*\)"/\1/p' "$(dirname "${BASH_SOURCE[0]}")/../Cargo.toml"
}

# Runs conda-forge's cargo of the oldest Rust that the project claims, for one target. It has a target
# folder of its own.
oldest_cargo() {
  local version target=$1 command=$2 cargo
  shift 2
  version=$(oldest_rust)
  cargo=$(conda_program cargo "rust=$version")
  local prefix=${cargo%/bin/cargo}
  if [[ ! -d $prefix/lib/rustlib/$target ]]; then
    micromamba install --quiet --yes --prefix "$prefix" --channel conda-forge "rust-std-$target=$version" >&2
  fi
  RUSTC=$prefix/bin/rustc RUSTDOC=$prefix/bin/rustdoc CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc \
    "$cargo" "$command" --locked --target "$target" --target-dir "${CARGO_TARGET_DIR:-target}/rust-$version" "$@"
}

install_npm_packages() {
  has npm || fail "npm is missing. Install Node.js 20 or later."
  # npm writes the first file when it has installed the second.
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || npm --prefix "$1" run setup
}
