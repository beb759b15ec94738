# Shared by the other scripts: a virtual environment in .venv, kept in step with the requirements.

install_from() {
  if [ ! -x .venv/bin/python ]; then
    "${PYTHON:-python3}" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
      echo "Perceptron Lab needs Python 3.11 or later. Set PYTHON to its path." >&2
      exit 1
    }
    "${PYTHON:-python3}" -m venv .venv
  fi
  # Once installed, the lab starts with no network.
  if ! cat requirements*.txt | cmp -s - ".venv/installed-$1"; then
    echo "Installing $1 into .venv" >&2
    .venv/bin/python -m pip install --quiet --requirement "$1"
    cat requirements*.txt >".venv/installed-$1"
  fi
}

# Programs from the system's package manager, where it is apt or Homebrew.
install_program() {
  local debian=$1 homebrew=${2:-} sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  if command -v apt-get >/dev/null; then
    $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $debian
  else
    [ -n "$homebrew" ] && command -v brew >/dev/null && brew install "$homebrew"
  fi
}
