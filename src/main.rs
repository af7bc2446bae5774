//! The `skillcheck` command.

mod allocator;
mod cli;

fn main() -> std::process::ExitCode {
    allocator::serve_the_grammars();
    cli::run()
}
