# Sourced by each check. A check installs what it needs, so that it passes on a fresh machine.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools=${XDG_CACHE_HOME:-$HOME/.cache}/fxbake-ci
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PATH=$tools/bin:$PATH
# Much of the time is the compiler's. With a release's settings, each platform is compiled once, and it needs no debugging data.
export CGO_ENABLED=0 GOFLAGS="${GOFLAGS:-} -trimpath -buildvcs=false -gcflags=all=-dwarf=false '-toolexec=env GOGC=400'"

# need_debian PROGRAM PACKAGE installs a Debian package unless the program is there.
need_debian() {
	command -v "$1" >/dev/null && return
	local sudo=
	[ "$(id -u)" = 0 ] || sudo=sudo
	$sudo apt-get update -qq
	$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$2" >/dev/null
}

# need_tool PROGRAM VERSION MODULE takes conda-forge's build if it can, as that is much quicker than compiling.
need_tool() {
	[ -x "$tools/bin/$1" ] && return
	mkdir -p "$tools/bin"
	if command -v micromamba >/dev/null && micromamba create -y -q -p "$tools/$1" -c conda-forge "$1=$2" >/dev/null; then
		ln -sf "$tools/$1/bin/$1" "$tools/bin/$1"
	else
		need_go_tool "$@"
	fi
}

# need_go_tool PROGRAM VERSION MODULE compiles it.
need_go_tool() {
	[ -x "$tools/bin/$1" ] || GOBIN=$tools/bin go install "$3@v$2"
}
