//! On Linux, links the functions that most solves run next to each other. See `link/record.py`.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=link/order.ld");
    let is = |name, value| var(name).is_ok_and(|it| it == value);
    // The default linkers read such a script. gold and mold do not.
    let chooses_linker =
        var("RUSTC_LINKER").is_ok() || var("CARGO_ENCODED_RUSTFLAGS").is_ok_and(|flags| flags.contains("link"));
    if is("CARGO_CFG_TARGET_OS", "linux") && is("OPT_LEVEL", "3") && !chooses_linker {
        let root = var("CARGO_MANIFEST_DIR").expect("Cargo sets it");
        println!("cargo::rustc-link-arg-bins=-T{root}/link/order.ld");
    }
}
