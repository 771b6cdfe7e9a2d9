//! Messages on standard output and standard error.

use std::io::{self, IsTerminal, Write};

use crate::Message;

/// Prints a program's output on standard output, and any other message on standard error.
pub fn print(message: &Message) -> io::Result<()> {
    if message.is_output() {
        print_to(io::stdout(), message)
    } else {
        print_to(io::stderr(), message)
    }
}

fn print_to(mut stream: impl Write + IsTerminal, message: &Message) -> io::Result<()> {
    let color = stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|v| v.is_empty());
    stream.write_all(message.render(color).as_bytes())
}
