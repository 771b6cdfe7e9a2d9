//! Faults, panics, logs and profiles, by Rust function and line.

use super::*;

#[test]
fn a_fault_shows_its_line_its_reason_and_its_callers() {
    let desk = Desk::new();
    let ran = desk.run(
        &SPECIMEN.file,
        &["--headless", ODD_ADDRESS, "--report=r.json"],
    );
    assert_eq!((ran.status, &*ran.stdout), (Some(1), ""));
    assert_in_order(
        &ran.stderr,
        &[
            "error[odd-address]",
            &line("read"),
            "read_volatile() }",
            "^^^",
            "= why: ",
            "backtrace:",
            "specimen::read_word",
            "specimen::go_wrong",
            &line("call read"),
            &line("in main"),
        ],
    );
    let report = desk.json("r.json");
    assert_eq!(report["exited"], false);
    assert_eq!(report["faults"][0]["check"], "odd-address");
}

#[test]
fn a_panic_has_the_same_lines_at_any_load_address_and_locate_agrees() {
    for address in ["--load-address=0x9002", "--load-address=0x21446"] {
        let desk = Desk::new();
        let ran = desk.run(
            &SPECIMEN.file,
            &["--headless", INDEX_PANIC, address, "--report=r.json"],
        );
        assert_eq!(ran.status, Some(1));
        let calls = ["index", "add", "call add", "in main"].map(line);
        assert_in_order(
            &ran.stderr,
            &["error[panic]", "SCORES[player]", "backtrace:"],
        );
        assert_in_order(&ran.stderr, &calls.each_ref().map(String::as_str));

        let report = desk.json("r.json");
        assert_eq!(report["exited"], true, "the clean-up goes on");
        let shown = report["status_message"].as_str().unwrap();
        assert!(
            ran.stderr
                .contains(&format!("the status line says: {shown}"))
        );
        let mut locate = Command::new(COMMAND);
        locate.args(["locate", shown.rsplit(' ').next().unwrap(), "--elf"]);
        let located = Ran::from(locate.arg(&SPECIMEN.elf).output().unwrap());
        assert_in_order(
            &located.stdout,
            &[&calls[0], "specimen::add_scores", &calls[1]],
        );
    }
}

#[test]
fn a_debug_panic_has_its_text_and_none_of_the_panic_machinery() {
    let ran = Desk::new().run(&DEBUG_SPECIMEN.file, &["--headless", CALLBACK_PANIC]);
    assert_eq!(ran.status, Some(1));
    let (index, callback) = (line("index"), line("in callback"));
    let text = "the len is 3 but the index is 7";
    assert_in_order(
        &ran.stderr,
        &[text, "backtrace:", &index, &callback, "interrupted"],
    );
    assert!(!ran.stderr.contains("panicking"), "{}", ran.stderr);
}

#[test]
fn without_its_elf_a_fault_has_offsets_and_another_builds_elf_is_refused() {
    let desk = Desk::new();
    let program = desk.path("Copy.89Z");
    std::fs::copy(&SPECIMEN.file, &program).unwrap();
    let bare = desk.run(&program, &["--headless", ODD_ADDRESS]).stderr;
    assert_in_order(&bare, &["error[odd-address]", "0: image+0x", "1: image+0x"]);
    assert!(
        desk.run(&program, &["--headless", TALK])
            .stderr
            .contains("--elf")
    );

    std::fs::copy(&DEBUG_SPECIMEN.elf, desk.path("Copy.elf")).unwrap();
    let stale = desk.run(&program, &["--headless", ODD_ADDRESS]).stderr;
    assert_in_order(&stale, &["Copy.elf", "another build", "0: image+0x"]);
    for elf in ["--elf=Copy.elf", "--elf=Copy.89Z", "--elf=absent.elf"] {
        let refused = desk.run(&program, &["--headless", elf]);
        assert_eq!(refused.status, Some(1));
        assert!(refused.stderr.contains(&elf[6..]), "{}", refused.stderr);
    }
}

#[test]
fn text_logs_and_marks_reach_standard_output_as_plain_text() {
    for seed in ["--seed=1", "--seed=2"] {
        let ran = Desk::new().run(&SPECIMEN.file, &["--headless", TALK, seed]);
        assert_eq!((ran.status, &*ran.stderr), (Some(0), ""));
        assert_in_order(
            &ran.stdout,
            &[
                "café \\u{1b}[2J\\u{7}\n",
                "0 ERROR 1234 and \\u{1b}]0;title\\u{7}",
                &line("log"),
                "\nplain -5\nnothing: 0 cycles\nno line break\n",
            ],
        );
    }
}

#[test]
fn the_profile_accounts_for_every_cycle_with_interrupts_apart() {
    let desk = Desk::new();
    let options = [
        "--headless",
        WORK,
        "--keys=wait:2 esc",
        "--profile",
        "--rows=500",
        "--report=r.json",
    ];
    let tables = desk.run(&SPECIMEN.file, &options).stdout;
    let cycles = desk.json("r.json")["cycles"].clone();
    assert_in_order(
        &tables,
        &[
            &format!("Profile of {cycles} cycles"),
            "main program, by line",
            "callback, by function",
            "specimen::step",
            "interrupt 1, by function",
        ],
    );
    for table in tables.split("\n\n").filter(|t| t.contains(", by line")) {
        let places = table
            .lines()
            .filter_map(|row| row.split_once("%  ")?.1.split("  ").next());
        let mut seen = std::collections::HashSet::new();
        let repeated = Vec::from_iter(places.filter(|&place| !seen.insert(place)));
        assert!(repeated.is_empty(), "{repeated:?} have several rows");
        assert!(!seen.is_empty(), "{table}");
    }
    let per_call = |function: &str| {
        let row = tables.lines().find(|row| row.ends_with(function)).unwrap();
        let columns = Vec::from_iter(row.split_whitespace());
        let (cycles, calls): (u64, u64) =
            (columns[2].parse().unwrap(), columns[4].parse().unwrap());
        assert_eq!(cycles % calls, 0, "interrupts leak into {row}");
        (cycles / calls) as f64
    };
    let ratio = per_call("specimen::heavy_work") / per_call("specimen::light_work");
    assert!((2.97..3.0).contains(&ratio), "{ratio}");
    assert_in_order(
        &desk.read("specimen.svg"),
        &["<svg", "specimen::heavy_work", "</svg>"],
    );
}
