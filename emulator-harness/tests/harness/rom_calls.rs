//! The stand-in's ROM calls, with PedroM as a second opinion where the two should agree.

use std::collections::BTreeSet;

use ti89_file::Attribute;
use ti89_harness::{Config, Machine};

use crate::support::{assemble, both_oses, data, finish, results, results_of, start};

#[track_caller]
fn both_give(source: &str, expected: &[u32]) {
    for config in both_oses() {
        let os = format!("{:?}", config.os);
        assert_eq!(results_of(source, config), expected, "{os}");
    }
}

#[test]
fn reallocation_keeps_the_contents() {
    both_give(
        "save; roml HeapAlloc,#40; move.w %d0,%d3; romw HeapDeref,%d3; move.l #0x1234,36(%a0)
        pea 9000.w; move.w %d3,-(%sp); rom HeapRealloc,6; romw HeapDeref,%d0; result 36(%a0); clr.b 8999(%a0)
        roml HeapAlloc,#300000; result_word; romw HeapFree,%d3; leave",
        &[0x1234, 0],
    );
}

#[test]
fn a_throw_returns_to_the_catch_with_its_registers() {
    both_give(
        "save; lea -60(%sp),%sp; moveq #7,%d5; pea (%sp); rom ER_catch,4; result_word; tst.w %d0; bne 1f
        moveq #0,%d5; romw ER_throwVar,#123
        1: result %d5; pea (%sp); rom ER_catch,4; tst.w %d0; bne 2f; .word 0xA000+670
        2: result_word; lea 60(%sp),%sp; leave",
        &[0, 123, 7, 670],
    );
}

#[test]
fn sprintf_has_16_bit_ints() {
    let source = r#"lea -64(%sp),%sp; push_text abc; move.w #255,-(%sp); pea 100000; move.w #-12,-(%sp)
        push_text "%5d,%ld,%04X,%-4s%%"; pea 16(%sp); rom sprintf,20; move.l %sp,%a0; send Text; lea 64(%sp),%sp; rts"#;
    for config in both_oses() {
        let mut machine = start(source, config);
        finish(&mut machine);
        let events = machine.take_events();
        let is_right = |kind: &_| matches!(kind, ti89_harness::EventKind::Text(t) if t == b"  -12,100000,00FF,abc %");
        assert!(is_right(&events[0].kind), "{events:?}");
    }
}

#[test]
fn division_answers_in_d1() {
    let divide = |n| format!("moveq #-100,%d1; moveq #7,%d0; rom {n}; result %d1");
    let source = (0x2A8..=0x2AB).map(divide).collect::<Vec<_>>().join("\n") + "; rts";
    let dividend = -100i32 as u32;
    both_give(
        &source,
        &[-14i32 as u32, -2i32 as u32, dividend / 7, dividend % 7],
    );
}

#[test]
fn ngetchx_gives_key_codes_but_not_the_launchs_enter() {
    let source = "1: rom ngetchx; result_word; cmpi.w #264,%d0; bne 1b; rts";
    for config in both_oses() {
        let mut machine = start(source, config);
        machine
            .play(&"up right 5 enter f1 alpha 7 esc".parse().unwrap())
            .unwrap();
        finish(&mut machine);
        assert_eq!(results(&mut machine), [337, 344, 53, 13, 268, 103, 264]);
    }
}

#[test]
fn each_modifier_changes_an_arrows_code() {
    let mut machine = start("1: rom ngetchx; result_word; bra 1b", Config::default());
    let script = "shift up 2nd up diamond up alpha up";
    machine.play(&script.parse().unwrap()).unwrap();
    machine.run_for(2.0);
    assert_eq!(results(&mut machine), [8529, 4433, 16721, 33105]);
}

#[test]
fn a_held_arrow_repeats_at_the_rate_that_the_program_sets() {
    let source = "romw 0x248,#64; result_word; romw 0x249,#32; 1: rom ngetchx; result_word; bra 1b";
    let mut machine = start(source, Config::default());
    machine.play(&"up:1.05".parse().unwrap()).unwrap();
    machine.run_for(2.0);
    assert_eq!(
        results(&mut machine),
        [[336].as_slice(), &[337; 8]].concat()
    );
}

#[test]
fn the_queue_marks_a_key_that_repeats() {
    let source =
        "1: ticks 1; moveq #6,%d0; trap #9; clr.l -(%sp); pea (%a0); pea 6(%sp); rom OSdequeue,8
        move.l (%sp)+,%d1; tst.w %d0; bne 1b; result %d1; bra 1b";
    let mut machine = start(source, Config::default());
    machine.play(&"up:1.4".parse().unwrap()).unwrap();
    machine.run_for(2.0);
    assert_eq!(results(&mut machine), [337, 337 | 0x800]);
}

#[test]
fn ngetchx_lets_interrupts_in_again() {
    for config in both_oses() {
        let mut machine = start("mask 7; rom ngetchx; rts", config);
        machine.play(&"esc".parse().unwrap()).unwrap();
        finish(&mut machine);
    }
}

#[test]
fn idle_sleeps_through_interrupt_1() {
    let mut machine = start("rom idle; rom idle; rom idle; rts", Config::default());
    finish(&mut machine);
    assert!(machine.stats().ticks > 13, "{:?}", machine.stats());
}

#[test]
fn a_program_without_arguments_finds_the_end_tag() {
    both_give(
        "move.l 0xC8.w,%a0; move.l 4*top_estack(%a0),%a0; move.l (%a0),%a0; moveq #0,%d0; move.b (%a0),%d0
        result %d0; rts",
        &[0xE5],
    );
}

#[test]
fn memchr_looks_only_so_far() {
    let find = |length| {
        format!(
            "push_text abcd; move.l (%sp),%d0; pea {length}.w; move.w #'c',-(%sp); move.l %d0,-(%sp); rom memchr,10"
        )
    };
    both_give(
        &format!(
            "{}; sub.l (%sp)+,%a0; result %a0; {}; addq.l #4,%sp; result %a0; rts",
            find(3),
            find(2)
        ),
        &[2, 0],
    );
}

#[test]
fn a_lock_does_not_keep_symdel_from_a_variable() {
    let mut config = Config::default();
    config.variables.push(data("main", "shut", b"abc"));
    config.variables[0].attribute = Attribute::Locked;
    let mut machine = start("push_name shut; rom SymDel,4; rts", config);
    finish(&mut machine);
    assert_eq!(machine.variable("shut"), None);
}

#[test]
fn a_program_that_leaves_a_message_can_be_launched_again() {
    for config in both_oses() {
        let mut machine = start("push_text Hello; rom ST_helpMsg,4; rts", config);
        finish(&mut machine);
        machine.relaunch().unwrap();
        finish(&mut machine);
    }
}

#[test]
fn drawing_goes_to_the_port_that_was_set() {
    both_give(
        "clr.l -(%sp); clr.l -(%sp); pea 0x1F0001; pea 4(%sp); rom PortSet,8
        move.w #1,-(%sp); pea 0x1F0000; pea 0x180000; rom 0x1A7,10
        move.w #1,-(%sp); pea 0x10001; rom DrawPix,6; roml 0x19F,#0x10001; tst.w %d0; sne %d0; ext.w %d0
        result_word; rom PortRestore; result (%sp)+; result (%sp)+; rts",
        &[0xFFFF, 0xFF, 0x4000_0000],
    );
}

#[test]
fn a_timer_expires_after_its_ticks() {
    for config in both_oses() {
        let source = "romw OSFreeTimer,#6; pea 19.w; move.w #6,-(%sp); rom OSRegisterTimer,6
            result_word; 1: ticks 1; romw OSTimerExpired,#6; tst.w %d0; beq 1b; romw OSFreeTimer,#6; rts";
        // AMS answers with the timer's number.
        let registered = if config.os.is_some() { 1 } else { 6 };
        let mut machine = start(source, config);
        finish(&mut machine);
        assert_eq!(results(&mut machine), [registered]);
        assert!(
            (0.9..1.05).contains(&machine.seconds()),
            "{}",
            machine.seconds()
        );
    }
}

#[test]
fn a_saved_variable_is_no_leak_and_can_be_read_back() {
    let source = r#"save; roml HeapAlloc,#10; move.w %d0,%d3; romw HeapDeref,%d3
        move.l #0x00082A2B,(%a0)+; move.l #0x00444154,(%a0)+; move.w #0x00F8,(%a0)
        push_name "main\\top"; rom SymAdd,4; roml DerefSym,%d0; move.w %d3,12(%a0)
        clr.l -(%sp); push_name "top"; rom EM_moveSymToExtMem,8; leave"#;
    for config in both_oses() {
        let mut machine = start(source, config);
        finish(&mut machine);
        let mut expected = data("main", "top", b"*+");
        expected.attribute = Attribute::Archived;
        assert_eq!(machine.variable("top"), Some(expected));
    }
}

#[test]
fn preloaded_variables_keep_their_folders_and_flags() {
    let look = |name: &str| {
        format!(
            r#"clr.w -(%sp); push_name "{name}"; rom SymFindPtr,6; move.w 10(%a0),%d0; andi.w #0x208,%d0
            result_word; romw HeapDeref,12(%a0); result 2(%a0)"#
        )
    };
    let source = [
        look("plain"),
        look(r"games\\shut"),
        look("kept"),
        "rts".into(),
    ]
    .join("\n");
    let mut variables = [("main", "plain"), ("games", "shut"), ("main", "kept")]
        .map(|(folder, name)| data(folder, name, &[1, 2, 3, name.len() as u8]));
    variables[1].attribute = Attribute::Locked;
    variables[2].attribute = Attribute::Archived;
    for mut config in both_oses() {
        config.variables = variables.to_vec();
        let mut machine = start(&source, config);
        finish(&mut machine);
        let found = results(&mut machine);
        assert_eq!(found[..4], [0, 0x0102_0305, 8, 0x0102_0304]);
        assert_eq!((found[4] & 0x200, found[5]), (0x200, 0x0102_0304));
        for variable in &variables {
            assert_eq!(machine.variable(&variable.path()).as_ref(), Some(variable));
        }
    }
}

#[test]
fn writes_to_the_image_persist_unless_it_is_archived() {
    let mut program = assemble("lea 1f(%pc),%a0; addq.l #1,(%a0); result (%a0); rts; 1: .long 0");
    for (attribute, expected) in [(Attribute::Plain, [1, 2]), (Attribute::Archived, [1, 1])] {
        program.attribute = attribute;
        for config in both_oses() {
            let mut machine = Machine::new(&program, config).unwrap();
            finish(&mut machine);
            machine.relaunch().unwrap();
            finish(&mut machine);
            assert_eq!(results(&mut machine), expected);
        }
    }
}

#[test]
fn the_program_can_move_between_runs() {
    let mut machine = start("0: lea 0b(%pc),%a0; result %a0; rts", Config::default());
    assert!(machine.relaunch().is_err());
    finish(&mut machine);
    let first = machine.load_address();
    assert!(machine.relaunch_at(0x2_0001).is_err());
    machine.relaunch_at(0x2_0006).unwrap();
    finish(&mut machine);
    assert_eq!(results(&mut machine), [first, 0x2_0006]);
}

#[test]
fn the_seed_varies_addresses_and_junk_and_nothing_else_does() {
    let program =
        assemble("roml HeapAllocPtr,#8; result (%a0); result %d1; roml HeapFreePtr,%a0; rts");
    let run = |seed| {
        let config = Config {
            seed,
            ..Config::default()
        };
        let mut machine = Machine::new(&program, config).unwrap();
        finish(&mut machine);
        (machine.load_address() % 8, results(&mut machine))
    };
    assert_eq!(run(0), run(0));
    let (alignments, junk): (Vec<_>, BTreeSet<_>) = (0..4).map(run).unzip();
    assert_eq!((alignments, junk.len()), (vec![2, 4, 6, 0], 4));
}

#[test]
fn low_memory_fails_allocations_and_the_peak_is_reported() {
    let source = "rom HeapAvail; result %d0; roml HeapAllocPtr,#5000; result %a0
        rom HeapMax; result %d0; roml HeapAlloc,%d0; romw HeapFree,%d0; rts";
    let config = Config {
        free_memory: Some(4000),
        ..Config::default()
    };
    let mut machine = start(source, config);
    finish(&mut machine);
    assert_eq!(results(&mut machine), [4000, 0, 3998]);
    assert_eq!(machine.stats().peak_heap, 3998);
}

#[test]
fn all_the_free_memory_of_a_calculator_can_be_had() {
    let source =
        "save; moveq #0,%d3; 1: roml HeapAllocHigh,#1000; addq.l #1,%d3; move.w %d0,-(%sp); bne 1b
        result %d3; addq.l #2,%sp; subq.w #2,%d3; 2: rom HeapFree,2; dbf %d3,2b; leave";
    assert_eq!(results_of(source, Config::default()), [192]);
}

#[test]
fn line_f_opcodes_make_rom_calls() {
    let source = "push_text abcde; .word 0xF800+strlen; addq.l #4,%sp; result %d0; rts";
    both_give(source, &[5]);
}
