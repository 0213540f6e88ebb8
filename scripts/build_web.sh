#!/usr/bin/env bash
# Builds the browser app into web/dist, a folder of static files.
set -euo pipefail

usage="usage: scripts/build_web.sh [--serve] [--history FILE]
  --serve         then serves it at http://localhost:8000, with Python
  --history FILE  publishes these past answers with it, for the Lists screen to offer"
serve=false
history=
while [[ $# != 0 ]]; do
    case $1 in
        --serve) serve=true ;;
        --history) history=$(realpath "${2:?$usage}") && shift ;;
        --help) echo "$usage" && exit ;;
        *) echo "$usage" >&2 && exit 2 ;;
    esac
    shift
done
# A day is any line but a blank one, a comment or the header.
if [[ $history ]] && ! grep -qEiv '^[[:space:]]*(#|$)|^[^[:alnum:]]*date,' "$history"; then
    echo "error: $history has no day in it; leave out --history to publish none" >&2
    exit 1
fi
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
if [[ ! -d $(rustc --print target-libdir --target $target) ]]; then
    cat >&2 <<MESSAGE
error: this Rust has no WebAssembly target. Install it with

    rustup target add $target

or, where rustup cannot, take a second Rust from conda-forge:

    micromamba create -p ~/wasm-rust -c conda-forge rust rust-std-$target
    PATH=~/wasm-rust/bin:\$PATH scripts/build_web.sh
MESSAGE
    exit 1
fi

# A folder of its own, since this may be another Rust than the one that builds the command.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/wasm
# The kernels are inlined by force, so less inlining elsewhere saves a tenth of the size for little time.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128 \
    -C llvm-args=-inline-threshold=20 -C llvm-args=-inlinehint-threshold=60"
site=$CARGO_TARGET_DIR/site
# A Rust from conda-forge may be some releases older than the manifest asks for.
cargo build --locked --ignore-rust-version --package wordlab-engine --profile web --target $target
rm -rf "$site"
cargo run --locked --ignore-rust-version --package wordlab-bindgen --example bindgen --profile tool -- \
    "$CARGO_TARGET_DIR/$target/web/wordlab_engine.wasm" "$site"

cp web/page/*.{css,html,js,png,svg,webmanifest} src/report/page/*.{css,js} "$site"
if [[ $history ]]; then
    cp "$history" "$site/history.csv"
    sed 's/id="site-history" hidden/id="site-history"/' web/page/index.html > "$site/index.html"
fi
mv "$site"/*.d.ts "$CARGO_TARGET_DIR"

# A browser looks for a new release in the service worker alone, so any change must show there.
files=$(cd "$site" && printf '"%s", ' *)
release=$(cat "$site"/* | cksum | tr ' ' -)
sed -e "s/\"@RELEASE@\"/\"$release\"/" -e "s/\"@FILES@\"/$files/" web/page/offline.js > "$site/offline.js"

rm -rf web/dist
mv "$site" web/dist
echo "Built web/dist"
if $serve; then
    exec python3 -m http.server --bind 127.0.0.1 --directory web/dist 8000
fi
