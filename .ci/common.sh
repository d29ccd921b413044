# Shared by the checks. Source it from bash.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
tools=$root/target/ci-tools

# Installs Python tools into an environment that the checks share.
need_tools() {
    [ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
    flock "$tools" "$tools/bin/pip" install --quiet --no-compile --disable-pip-version-check "$@"
}

# These builds test packaging and behaviour, not speed: they skip optimising, and share what they compile.
use_quick_builds() {
    export CARGO_TARGET_DIR=$root/target/ci-builds
    export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16
}

# Builds a wheel from the checkout, and installs it among the tools.
install_wheel() {
    need_tools maturin
    rm -rf "$CARGO_TARGET_DIR/wheels"
    "$tools/bin/maturin" build --quiet --release --locked --interpreter "$tools/bin/python"
    need_tools --force-reinstall --no-deps "$CARGO_TARGET_DIR"/wheels/*.whl
}
