//! The `kombo` program.

fn main() -> std::process::ExitCode {
    kombo::run()
}
