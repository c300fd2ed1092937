//! The xtask of the tests' games. Cargo gives a test the binaries of its own package only.

fn main() -> std::process::ExitCode {
    psxtask::main()
}
