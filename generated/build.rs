//! Builds every firmware of `boards.toml` into `generated/out/NAME/`.

use std::process::ExitCode;

fn main() -> ExitCode {
    // Cargo runs a build script in its package's folder; messages name files from the root.
    std::env::set_current_dir("..").expect("this package is inside the workspace");
    let root = std::env::current_dir().expect("the workspace can be read");
    boardsmith_codegen::build_checkout(&root)
}
