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
