# shellcheck shell=bash
# Sourced from this folder. Puts on PATH a Rust that builds WebAssembly and the matching wasm-bindgen, and installs the
# npm packages. What is on PATH already is used; what is missing goes into .cache, once.

cache=${VFSHEET_WEB_CACHE:-$PWD/.cache}
target=wasm32-unknown-unknown
conda_rust=1.96.0

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$1" >&2
  exit 1
}

builds_wasm() { has rustc && [ -d "$(rustc --print target-libdir --target $target)" ]; }

has npm || fail "The editor is built with Node.js 20 or later. Install it, and run this again."

if ! builds_wasm && [ ! -x "$cache/rust/bin/rustc" ] && ! { has rustup && rustup target add $target; }; then
  has micromamba || fail "Rust needs its $target target. Install rustup or micromamba, and run this again."
  micromamba create --yes --quiet --prefix "$cache/rust" --override-channels --channel conda-forge \
    "rust=$conda_rust" "rust-std-$target=$conda_rust"
fi
builds_wasm || PATH=$cache/rust/bin:$PATH

# The command and the crate must be of exactly the same version.
bindgen=$(sed -n 's/^wasm-bindgen = "=\(.*\)"$/\1/p' wasm/Cargo.toml)
has_bindgen() { has wasm-bindgen && [ "$(wasm-bindgen --version | cut -d' ' -f2)" = "$bindgen" ]; }
has_bindgen || PATH=$cache/wasm-bindgen/bin:$PATH
has_bindgen || cargo install --force --root "$cache/wasm-bindgen" --version "$bindgen" wasm-bindgen-cli
hash -r

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
