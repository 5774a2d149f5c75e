# Installs what the developer commands need under target/tools. Source it from the repository's root.

TOOLS="$PWD/target/tools"

# need_python PACKAGE...: a virtual environment with these packages, first on PATH.
need_python() {
  [ -x "$TOOLS/python/bin/pip" ] || python3 -m venv "$TOOLS/python"
  "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check "$@"
  export PATH="$TOOLS/python/bin:$PATH"
}

# need_conda PROGRAM PACKAGE...: PROGRAM on PATH, from conda-forge unless it is there already.
need_conda() {
  local program=$1 prefix="$TOOLS/$1"
  shift
  command -v "$program" >/dev/null && return
  if [ ! -x "$prefix/bin/$program" ]; then
    command -v micromamba >/dev/null || { echo "Install $program, or micromamba to have it fetched." >&2; return 1; }
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@"
  fi
  export PATH="$PATH:$prefix/bin"
}
