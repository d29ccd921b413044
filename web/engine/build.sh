#!/usr/bin/env bash
# Builds the WebAssembly into wasm/. It needs rustup. GRIDPUZZLE_PROFILE=web-test builds sooner, and larger and slower.
set -euo pipefail
cd "$(dirname "$0")/../.."
profile=${GRIDPUZZLE_PROFILE:-web}
target=wasm32-unknown-unknown
builds=${CARGO_TARGET_DIR:-target}
tools=$PWD/target/web-tools

rustup target list --installed | grep -qx $target || rustup target add $target
# The tool must have the very version of the crate.
version=$(cargo pkgid --quiet wasm-bindgen | sed 's/.*@//')
if [ "$("$tools/bin/wasm-bindgen" --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
    cargo install --quiet --debug --root "$tools" --version "$version" --bin wasm-bindgen wasm-bindgen-cli \
        --config profile.dev.debug=false --config profile.dev.debug-assertions=false \
        --config profile.dev.overflow-checks=false --config 'profile.dev.panic="abort"'
fi

# The search recurses, so it gets the stack that its threads have elsewhere.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128 -C link-arg=-zstack-size=16777216"
cargo build --quiet --locked --package gridpuzzle-wasm --target $target --profile "$profile"
"$tools/bin/wasm-bindgen" --target web --omit-default-module-path --experimental-reset-state-function \
    --remove-producers-section \
    --out-dir web/engine/wasm --out-name gridpuzzle "$builds/$target/${profile/dev/debug}/gridpuzzle_wasm.wasm"
if [ "$profile" = web ]; then
    # Copies of a generic function then stand together, where gzip finds what they share.
    wasm=web/engine/wasm/gridpuzzle_bg.wasm
    npm exec --prefix web --no -- wasm-opt -O1 --reorder-functions-by-name $wasm --output $wasm
fi
cp LICENSE-APACHE LICENSE-MIT web/engine
