# shellcheck shell=bash
# The Debian packages that loyd needs, and how to get them. Sourced by the scripts that build.

# shellcheck disable=SC2034  # The lists are for those scripts.
library_packages=(g++ cmake ninja-build pkg-config libtbb-dev libxxhash-dev libfmt-dev
  libnauty2-dev)
build_packages=("${library_packages[@]}" libmimalloc-dev libcli11-dev nlohmann-json3-dev libcsv-dev
  libutf8proc-dev libjs-chart.js)
python_packages=(python3-dev pybind11-dev python3-setuptools python3-wheel python3-build python3-venv)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libopenmpi-dev openmpi-bin
  chromium chromium-driver python3-selenium python3-numpy "${python_packages[@]}")
sanitizer_packages=(clang-22 libclang-rt-22-dev)
install_test_packages=(git file dpkg-dev qemu-user groff-base clang-22 "${python_packages[@]}")

# Installs those of the named packages that are missing. Says so on standard error.
install_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "loyd: this system has no apt; the build needs what Debian calls: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "loyd: installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}
