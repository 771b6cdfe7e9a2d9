//! `--gdb`, with the real GDB.

use super::*;

/// Runs GDB's commands against the specimen, and returns what GDB said and the harness's status.
fn debug(argument: &str, commands: &[&str]) -> (String, Option<i32>) {
    debug_program(&SPECIMEN, argument, commands)
}

fn debug_program(
    program: &ti89_linker::Artifacts,
    argument: &str,
    commands: &[&str],
) -> (String, Option<i32>) {
    let desk = Desk::new();
    let options = ["--headless", "--gdb=0", argument];
    let mut run = desk.start(&mut desk.command(&program.file, &options));
    let connect = wait_for("the port", || {
        let said = desk.read("stderr");
        Some(said.split_once("-ex '")?.1.split_once('\'')?.0.to_owned())
    });
    assert!(connect.starts_with("target remote 127.0.0.1:"));
    let mut gdb = Command::new("gdb-multiarch");
    gdb.args(["-batch", "-nx"]).arg(&program.elf);
    for command in [&[&*connect], commands].concat() {
        gdb.args(["-ex", command]);
    }
    let said = Ran::from(gdb.output().unwrap());
    (said.stdout + &said.stderr, run.status())
}

#[test]
fn gdb_breaks_by_function_and_line_steps_and_edits_the_machine() {
    if lacks(&["gdb-multiarch"]) {
        return;
    }
    let (said, status) = debug(
        WORK,
        &[
            // This one is inlined.
            "break specimen::draw",
            "continue",
            "delete",
            &format!("break {}", line("heavy")),
            "continue",
            "delete",
            "break specimen::spin",
            "continue",
            "delete",
            "backtrace",
            // Long enough for a tick to fall within it.
            "stepi 5000",
            "info symbol $pc",
            "set $d0 = 0x12345678",
            "maintenance flush register-cache",
            "print/x $d0",
            "set *(0x4C20 as *mut u16) = 0x5AA5",
            "x/1xh 0x4C20",
            "kill",
        ],
    );
    let heavy = line("heavy");
    assert_in_order(
        &said,
        &[
            "Breakpoint 1, ",
            "specimen::draw",
            "Breakpoint 2, ",
            &heavy,
            "#0 ",
            "spin",
            "#1 ",
            "heavy_work",
            "spin + ",
            "= 0x12345678",
            "0x5aa5",
            "killed",
        ],
    );
    assert_eq!(status, Some(0));
}

#[test]
fn gdb_stops_at_a_fault_at_a_panic_and_at_the_exit() {
    if lacks(&["gdb-multiarch"]) {
        return;
    }
    let (said, status) = debug(ODD_ADDRESS, &["continue", "continue"]);
    assert_in_order(&said, &["SIGSEGV", &line("read"), "terminated"]);
    assert_eq!(status, Some(1));
    let (said, status) = debug(INDEX_PANIC, &["continue", "backtrace", "continue"]);
    assert_in_order(&said, &["SIGABRT", &line("index"), "exited with code 01"]);
    assert_eq!(status, Some(1));
}

#[test]
fn gdb_finds_a_static_in_a_data_variable() {
    if lacks(&["gdb-multiarch"]) {
        return;
    }
    let commands = [
        "break big_game::equal_scores",
        "continue",
        "x/3ub &big_game::CELLS",
        "kill",
    ];
    let (said, _) = debug_program(&crate::big_game::GAME, "--hw=2", &commands);
    assert_in_order(&said, &["Breakpoint 1, ", ":\t0\t1\t2"]);
}
