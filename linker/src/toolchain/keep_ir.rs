//! A program that stands in for rustc's linker, so that the executable which cargo tracks is the
//! program's IR. It is compiled into each sysroot.

use std::{env, fs, io};

fn main() -> io::Result<()> {
    let output = env::args_os().skip_while(|word| word != "-o").nth(1);
    let output = output.ok_or_else(|| io::Error::other("rustc named no output"))?;
    let mut ir = output.clone();
    ir.push(".ll");
    match fs::rename(ir, &output) {
        // Only the program that was asked for has IR.
        Err(error) if error.kind() == io::ErrorKind::NotFound => fs::write(output, ""),
        renamed => renamed,
    }
}
