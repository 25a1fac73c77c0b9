//! Hands the workspace's manifest and lock file to the program, which builds harnesses from them.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `cargo package` fills in all that the manifests inherit, and puts a lock file beside them.
    let packaged = Path::new("Cargo.toml.orig").exists();
    let (manifest, lock_file) = if packaged {
        ("Cargo.toml", "Cargo.lock")
    } else {
        ("../Cargo.toml", "../Cargo.lock")
    };
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    for (file, copy) in [(manifest, "workspace.toml"), (lock_file, "workspace.lock")] {
        fs::copy(file, Path::new(&out).join(copy))?;
        println!("cargo::rerun-if-changed={file}");
    }
    println!("cargo::rerun-if-changed=boards");
    Ok(())
}
