//! The `boardsmith` command.

fn main() -> std::process::ExitCode {
    boardsmith::main()
}
