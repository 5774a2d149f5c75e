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

can_use_apt() {
  [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null
}

apt_install() {
  apt-get update --quiet --quiet
  DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --quiet --no-install-recommends "$@"
}

# need_japanese_font: a font with Japanese letters, without which the tests would measure empty boxes. macOS has one.
need_japanese_font() {
  if [ "$(uname)" != Linux ] || [ -n "$(fc-list :lang=ja 2>/dev/null)" ]; then
    return
  elif can_use_apt; then
    apt_install fontconfig fonts-noto-cjk
  else
    echo "Install a Japanese font, such as the package fonts-noto-cjk." >&2
    return 1
  fi
}

# need_browser: the page's Node packages, and a Chromium: $CHROMIUM, the one on PATH, Debian's, or else Playwright's.
need_browser() {
  need_conda npm "nodejs=22"
  [ web/node_modules/.package-lock.json -nt web/package-lock.json ] || npm --prefix web ci --no-audit --no-fund
  if [ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null; then
    return
  elif can_use_apt; then
    apt_install chromium
  else
    (cd web && npx playwright install chromium)
  fi
}
