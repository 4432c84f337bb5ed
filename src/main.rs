fn main() -> std::process::ExitCode {
    wolf::command_line()
}
