//! The channel, delivered exceptions, and watching a run step by step.

use std::ops::ControlFlow;

use ti89_harness::{Check, Config, Context, EventKind, State, StepKind};

use crate::support::{both_oses, finish, results, results_of, start};

/// A level 1 handler that starts a callback of about 5,000 cycles on a stack of its own.
const CALLBACK: &str = "
    handler: move.l %a0,-(%sp); move.l %usp,%a0
        move.l 6(%sp),-(%a0); move.w 4(%sp),-(%a0); move.l %a0,%usp
        lea callback(%pc),%a0; move.l %a0,6(%sp); move.l (%sp)+,%a0; rte
    callback: movem.l %d2/%a0,-(%sp); move.l %sp,%a0; lea stack(%pc),%sp
        pea (%a0); spin 5000; move.l (%sp),%sp; movem.l (%sp)+,%d2/%a0; rtr
        .space 16
    stack:";

#[test]
fn text_and_panics_arrive_under_any_os() {
    let source = "push_text oops; move.l (%sp)+,%a0; moveq #4,%d0
        send Text; send Defmt; send PanicText; send PanicText; lea 0x1234.w,%a0; send Panic; rts";
    for config in both_oses() {
        let mut machine = start(source, config);
        finish(&mut machine);
        let kinds: Vec<_> = machine.take_events().into_iter().map(|e| e.kind).collect();
        assert!(machine.panicked());
        assert!(
            matches!(&kinds[..], [
                EventKind::Text(text),
                EventKind::Defmt(log),
                EventKind::Panic { address: 0x1234, message, .. },
            ] if text == b"oops" && log == b"oops" && message == "oopsoops"),
            "{kinds:?}"
        );
    }
}

#[test]
fn the_argument_is_given_only_if_there_is_one() {
    let source = "moveq #5,%d0; send Argument; result %d0; rts";
    let config = Config {
        argument: Some(77),
        ..Config::default()
    };
    assert_eq!(results_of(source, config), [77]);
    assert_eq!(results_of(source, Config::default()), [5]);
}

#[test]
fn marks_count_exactly_and_give_interrupts_and_callbacks_apart() {
    // MOVE takes 8 cycles, and DBF 10 when it branches and 14 when it does not.
    let source = format!(
        "hook 0x64,handler; moveq #0,%d0; send Start; send Start; send Stop; spin 500000; send Stop; unhook 0x64; rts
        {CALLBACK}"
    );
    let mut machine = start(&source, Config::default());
    finish(&mut machine);
    let counts = |kind| match kind {
        EventKind::Measurement {
            cycles,
            interrupt_cycles,
            ..
        } => (cycles, interrupt_cycles),
        other => panic!("{other:?}"),
    };
    let found: Vec<_> = (machine.take_events().into_iter().map(|e| counts(e.kind))).collect();
    assert_eq!(found[0], (0, 0));
    assert_eq!(found[1].0, 2 * 16 + 8 + 50_000 * 10 + 14);
    let stats = machine.stats();
    assert_eq!(found[1].1, stats.handler_cycles + stats.callback_cycles);
    assert!(
        (5_000..5_300).contains(&(stats.callback_cycles / stats.ticks)),
        "{stats:?}"
    );
    assert_eq!(stats.peak_private_stack, 4);
}

#[test]
fn an_observed_run_equals_a_plain_one_and_accounts_for_every_cycle() {
    let source = format!("hook 0x64,handler; ticks 9; rom HeapAvail; unhook 0x64; rts\n{CALLBACK}");
    let (mut plain, mut observed) = (
        start(&source, Config::default()),
        start(&source, Config::default()),
    );
    finish(&mut plain);
    let mut steps = Vec::new();
    let state = observed.run_observed(1.0, |_, step| {
        steps.push(step);
        ControlFlow::Continue(())
    });
    assert_eq!((state, observed.stats()), (State::Exited, plain.stats()));
    let cycles = |wanted: &dyn Fn(Context) -> bool| -> u64 {
        let chosen = steps.iter().filter(|step| wanted(step.context));
        chosen.map(|step| u64::from(step.cycles)).sum()
    };
    assert_eq!(cycles(&|_| true), plain.cycles());
    assert_eq!(
        cycles(&|c| c == Context::Callback),
        plain.stats().callback_cycles
    );
    let os_step = steps.iter().find(|step| step.kind == StepKind::Os).unwrap();
    assert_eq!(observed.os_routine(os_step.pc), Some("HeapAvail"));
}

#[test]
fn a_delivered_address_error_has_a_68000s_frame() {
    let source = "bra.w 3f; 1: move.w %d0,0x4C01.w; 2: unhook 0x0C; rts
        3: hook 0x0C,4f; bra 1b
        4: move.w (%sp)+,%d0; result_word; result (%sp)+; move.w (%sp)+,%d0; result_word
        result 2(%sp); lea 2b(%pc),%a0; move.l %a0,2(%sp); rte";
    let config = Config {
        deliver_exceptions: true,
        ..Config::default()
    };
    let mut machine = start(source, config.clone());
    finish(&mut machine);
    let [status, address, opcode, pc] = results(&mut machine)[..] else {
        panic!("four results");
    };
    const READ_AND_FUNCTION_CODE: u32 = 0x17;
    assert_eq!(
        (status & READ_AND_FUNCTION_CODE, address, opcode),
        (1, 0x4C01, 0x31C0)
    );
    assert_eq!(pc, machine.load_address() + 6);

    let mut unhandled = start("illegal", config);
    assert_eq!(unhandled.run_for(1.0), State::Faulted);
}

#[test]
fn a_delivered_protected_write_is_dropped_and_raises_level_7() {
    let source = "hook 0x7C,1f; move.l #5,0xF0.w; unhook 0x7C; rts; 1: rte";
    let config = Config {
        deliver_exceptions: true,
        ..Config::default()
    };
    let mut machine = start(source, config);
    finish(&mut machine);
    let events = machine.take_events();
    assert!(matches!(&events[0].kind, EventKind::Exception(f) if f.check == Check::ProtectedWrite));
    assert!(machine.stats().handler_cycles >= 64);
}
