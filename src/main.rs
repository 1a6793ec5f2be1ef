//! The `codesecbench` command.

// A build makes many short-lived strings on every core, and the system allocators are slower at that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    codesecbench::run().into()
}
