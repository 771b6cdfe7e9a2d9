//! The execution window of AMS 2.09 and 3.10, and the ways in which launchers move it.

use ti89_harness::{Check, Config, Hardware, Model, State};

use crate::support::{finish, results_of, start};

/// `move_window` makes trap #11's call for the address in a3, and goes on at a4. `find_last` puts
/// the address of the OS's pointer to the last program in a0.
const MACROS: &str = "
    .macro move_window caller
    move.l 0xC8.w,%a0; move.l \\caller,-(%sp); lea -16(%sp),%sp
    trap #12; moveq #15,%d3; pea (%a4); clr.w -(%sp); move.l 0xAC.w,%a0; jmp (%a0)
    .endm
    .macro find_last
    move.l 0xC8.w,%d0; andi.l #0xE00000,%d0; addi.l #0x12000-2,%d0; move.l %d0,%a0
    8: addq.l #2,%a0; cmpi.l #0xDEADDEAD,(%a0); bne 8b
    tst.w 4(%a0); bne 9f; addq.l #4,%a0
    9: move.w 8(%a0),%a0
    .endm
";

fn in_ghost_space(caller: &str, then: &str) -> String {
    format!(
        "{MACROS} save; lea 0x3E000,%a3; lea 1f(%pc),%a4; add.l #0x40000,%a4; move_window {caller}
        1: lea 20(%sp),%sp; {then}; leave"
    )
}

#[track_caller]
fn assert_freezes(source: &str, config: Config) {
    let mut machine = start(source, config);
    machine.play(&"wait:0.2 on".parse().unwrap()).unwrap();
    assert_eq!(machine.run_for(1.0), State::Faulted);
    assert_eq!(machine.faults()[0].check, Check::ExecutionProtection);
}

#[test]
fn the_last_page_opens_the_ghost_space_if_the_os_seems_to_ask() {
    let run_block =
        "roml HeapAllocPtr,#2; pea (%a0); add.l #0x40000,%a0; move.w #0x4E75,(%a0); jsr (%a0)
        rom HeapFreePtr,4";
    for hardware in [Hardware::Hw1, Hardware::Hw2] {
        finish(&mut start(
            &in_ghost_space("%a0", run_block),
            Config::on(hardware),
        ));
    }
    assert_freezes(&in_ghost_space("#0x8000", run_block), Config::default());
}

#[test]
fn waking_moves_the_window_back_to_the_last_program() {
    assert_freezes(&in_ghost_space("%a0", "rom off"), Config::default());
    for ams in ["2.09", "3.10"] {
        let config = Config {
            model: Model::Voyage200,
            ams: Some(ams.parse().unwrap()),
            ..Config::default()
        };
        let source = in_ghost_space("%a0", "find_last; move.l #0x3F000,(%a0); rom off");
        let mut machine = start(&source, config);
        machine.play(&"wait:0.2 on".parse().unwrap()).unwrap();
        finish(&mut machine);
    }
}

#[test]
fn a_titanium_has_sixteen_pages_and_leaves_the_old_ones() {
    let titanium = || Config {
        load_address: Some(0x9800),
        ..Config::on(Hardware::Hw3)
    };
    let returns_at =
        |offset| format!("0: lea 0b(%pc),%a0; add.l #{offset},%a0; jmp (%a0); .org {offset}; rts");
    finish(&mut start(&returns_at(0xF7F0), titanium()));
    assert_freezes(&returns_at(0xF800), titanium());

    let block = |code| {
        format!(
            "{MACROS} save; roml HeapAllocPtr,#20; move.l %a0,%a3; move.l %a0,%a4; lea 1f(%pc),%a1
            move.l (%a1)+,(%a0)+; move.l (%a1)+,(%a0)+; lea 2f(%pc),%a2; move_window %a0
            1: {code}; 2: bra 2b"
        )
    };
    let mut machine = start(&block("bra ."), titanium());
    assert_eq!(machine.run_for(0.1), State::Running);
    assert_freezes(&block("jmp (%a2)"), titanium());
}

#[test]
fn programs_can_read_the_version() {
    let source = "move.l 0xC8.w,%a0; move.l 4*ReleaseVersion(%a0),%a0; result (%a0); rts";
    for (hardware, version) in [(Hardware::Hw2, b"2.09"), (Hardware::Hw4, b"3.10")] {
        assert_eq!(
            results_of(source, Config::on(hardware)),
            [u32::from_be_bytes(*version)]
        );
    }
}

#[test]
fn d7_is_a_word_at_the_launch_as_launchers_take_it_to_be() {
    let source = "save; clr.w %d7; lea 0x4C00.w,%a0; move.b (%a0,%d7.l),%d0; leave";
    finish(&mut start(source, Config::default()));
}
