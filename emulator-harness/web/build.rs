//! Tells `cargo ti89` where this crate is: it carries the sources, to compile them for a web page.

fn main() {
    println!("cargo::metadata=folder={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=build.rs");
}
