# shellcheck shell=bash
# The Debian packages that loyd needs, and how to get them. Sourced by the scripts that build.

# shellcheck disable=SC2034  # The lists are for those scripts.
library_packages=(g++ cmake ninja-build pkg-config libtbb-dev libxxhash-dev libfmt-dev
  libnauty2-dev)
build_packages=("${library_packages[@]}" libmimalloc-dev libcli11-dev nlohmann-json3-dev libcsv-dev
  libutf8proc-dev libjs-chart.js)
python_packages=(python3-dev pybind11-dev python3-setuptools python3-wheel python3-build python3-venv)
report_packages=(time python3-pygal)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libopenmpi-dev openmpi-bin
  chromium chromium-driver python3-selenium python3-numpy "${python_packages[@]}" "${report_packages[@]}")
# Clang 19 compiles these sources a fifth faster than Clang 22.
sanitizer_packages=(clang-19 libclang-rt-19-dev)
web_packages=(cmake ninja-build dpkg-dev libxxhash-dev libfmt-dev libnauty2-dev libcli11-dev
  nlohmann-json3-dev)
web_test_packages=(chromium firefox-esr)
install_test_packages=(git file dpkg-dev qemu-user groff-base clang-19 "${python_packages[@]}")

# Compilers run a tenth faster with their heaps on huge pages.
with_huge_pages=(env GLIBC_TUNABLES=glibc.malloc.hugetlb=1)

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

# Unpacks, in the folder $1, the source packages of the other arguments. It uses the archive that
# apt would install the first of them from, and changes none of the system's settings.
fetch_sources() {
  local folder=$1 as_root=() uri suite
  ((EUID == 0)) || as_root=(sudo)
  [[ -n $(apt-cache madison "$2") ]] || "${as_root[@]}" apt-get update -qq </dev/null >&2
  read -r uri suite _ < <(apt-cache madison "$2" | cut -d '|' -f 3)
  echo "loyd: fetching the sources of ${*:2}" >&2
  rm -rf "$folder.partial"
  mkdir -p "$folder.partial/lists/partial"
  (
    cd "$folder.partial" || exit
    echo "deb-src $uri ${suite%/*} ${suite##*/}" >sources.list
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-
      -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update && "${apt[@]}" source "${@:2}"
  ) </dev/null >&2 && mv "$folder.partial" "$folder"
}
