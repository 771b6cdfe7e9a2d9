//! Faults of the kinds that a pass could have. Each must be caught, and its sound twin must not be.

use ti89_differential::before_after;
use ti89_linker::{PassRecord, RecordedFunction, RegisterUse};

/// The function and `g` take `d0.w`, `d1.w`, `d2.w` and `a0`, and return `d0.w`. `c` has the C
/// convention.
fn verdict(before: &str, after: &str) -> Result<(), String> {
    let registers = RegisterUse::in_registers("d0.w d1.w d2.w a0", "d0.w", "d0 d1 a0 a1");
    let [before, after] = [before, after].map(|code| code.replace("; ", "\n") + "\n");
    let record = PassRecord {
        functions: vec![RecordedFunction {
            name: "f".into(),
            registers,
            before,
            after,
        }],
        symbols: [("g".into(), registers), ("c".into(), RegisterUse::c())].into(),
        ..PassRecord::default()
    };
    (before_after::check(&record).map(drop)).map_err(|error| error.to_string())
}

#[track_caller]
fn caught(before: &str, sound: &str, faulty: &str, sign: &str) {
    assert_eq!(verdict(before, sound), Ok(()));
    let report = verdict(before, faulty).expect_err("the fault is missed");
    assert!(report.contains(sign), "{report}");
}

/// A choice whose other side is at the end, and the same with that side done before the test.
fn guarded(test: &str, side: &str) -> [String; 3] {
    let rest = "move.w %d2,%d0; addq.w #3,%d0";
    [
        format!("{test}; jne .L2; {rest}; .L1:; rts; .L2:; {side}; jra .L1"),
        format!("{test}; jeq .L2; {side}; rts; .L2:; {rest}; rts"),
        format!("{side}; {test}; jne .L1; {rest}; .L1:; rts"),
    ]
}

#[test]
fn a_division_above_its_guard() {
    let [before, sound, faulty] = guarded("tst.w %d1", "and.l #65535,%d0; divu.w %d1,%d0");
    caught(&before, &sound, &faulty, "after:  a division by zero");
}

#[test]
fn a_load_above_its_test_for_null() {
    let [before, sound, faulty] = guarded("move.l %a0,%d1", "move.w (%a0),%d0");
    caught(&before, &sound, &faulty, "after:  a read of 2 bytes at 0x0");
}

#[test]
fn a_read_that_is_dropped_because_its_value_is_known() {
    caught(
        "move.w (%a0),%d1; move.w (%a0),%d0; add.w %d1,%d0; rts",
        "move.w (%a0),%d0; add.w (%a0),%d0; rts",
        "move.w (%a0),%d0; add.w %d0,%d0; rts",
        "before: a read",
    );
}

#[test]
fn a_store_of_zero_that_reads_first() {
    caught(
        "move.b #0,(%a0); rts",
        "moveq #0,%d1; move.b %d1,(%a0); rts",
        "clr.b (%a0); rts",
        "after:  a read",
    );
}

#[test]
fn an_extension_that_is_taken_for_idle() {
    caught(
        "ext.l %d1; move.b 0(%a0,%d1.l),%d0; rts",
        "move.b 0(%a0,%d1.w),%d0; rts",
        "move.b 0(%a0,%d1.l),%d0; rts",
        "a read of 1 bytes",
    );
}

#[test]
fn a_test_that_is_dropped_though_its_flags_differ() {
    let tail = "jge .L1; moveq #0,%d0; .L1:; rts";
    caught(
        &format!("add.w %d1,%d0; tst.w %d0; {tail}"),
        &format!("add.w %d1,%d0; {}", tail.replace("jge", "jpl")),
        &format!("add.w %d1,%d0; {tail}"),
        "a return",
    );
}

#[test]
fn a_loop_that_turns_once_too_often() {
    let counted = |count| format!("moveq #{count},%d1; .L1:; add.w %d2,%d0; dbra %d1,.L1; rts");
    let before = "moveq #5,%d1; .L1:; add.w %d2,%d0; subq.w #1,%d1; jne .L1; rts";
    caught(before, &counted(4), &counted(5), "a return");
    caught(before, &counted(4), &counted(-1), "after:  nothing");
}

#[test]
fn a_register_that_is_no_longer_saved() {
    caught(
        "movem.l %d2-%d4,-(%sp); add.w %d1,%d2; move.w %d2,(%a0); movem.l (%sp)+,%d2-%d4; rts",
        "move.l %d2,-(%sp); add.w %d1,%d2; move.w %d2,(%a0); move.l (%sp)+,%d2; rts",
        "add.w %d1,%d2; move.w %d2,(%a0); rts",
        "a return",
    );
}

#[test]
fn a_value_that_is_kept_in_a_scratch_register_across_a_call() {
    caught(
        "moveq #7,%d1; jbsr g; moveq #7,%d1; jbsr g; rts",
        "moveq #7,%d1; jbsr g; moveq #7,%d1; jra g",
        "moveq #7,%d1; jbsr g; jra g",
        "a call of g",
    );
}

#[test]
fn a_wrong_argument_on_the_stack() {
    let call = "jbsr c; addq.l #4,%sp; rts";
    caught(
        &format!("lea 6(%a0),%a1; move.l %a1,-(%sp); {call}"),
        &format!("pea 6(%a0); {call}"),
        &format!("pea (%a0); {call}"),
        "a call of c",
    );
}

#[test]
fn a_wrong_arm_behind_a_jump_table() {
    let with_last_arm = |arm: &str| {
        format!(
            "add.w %d1,%d1; move.w .L9(%pc,%d1.w),%d1; jmp %pc@(2,%d1:w); .L9:; .word .L1-.L9; \
             .word .L2-.L9; .word .L3-.L9; .L1:; not.w %d0; .L2:; rts; .L3:; {arm}; rts"
        )
    };
    let [before, sound, faulty] =
        ["add.w #2,%d0", "addq.w #2,%d0", "addq.b #2,%d0"].map(with_last_arm);
    caught(&before, &sound, &faulty, "a return");
}
