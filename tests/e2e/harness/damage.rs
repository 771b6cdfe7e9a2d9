//! Damaged logs and ELF files cost information, but never crash the harness.

use ti89_harness::{Config, Machine, Message, Session};

use super::*;

/// A seeded xorshift generator of numbers below its argument.
fn random(mut state: u32) -> impl FnMut(usize) -> usize {
    move |limit| {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        state as usize % limit
    }
}

fn session(argument: u32) -> Session {
    let config = Config {
        argument: Some(argument),
        ..Config::default()
    };
    Session::new(Machine::load(&[&SPECIMEN.file], config).unwrap())
}

/// What comes of a program that sends these parts of a defmt stream.
fn log(parts: impl Iterator<Item = Vec<u8>>) -> Vec<Message> {
    let send_defmt = ti89_harness::MessageKind::Defmt.instruction();
    let mut session = session(0);
    session.load_symbols(&SPECIMEN.elf).unwrap();
    let mut registers = session.machine.registers();
    (registers.a[0], registers.sr) = (registers.pc + 8, 0x0700);
    for bytes in parts {
        registers.d[0] = bytes.len() as u32;
        session.machine.write_memory(registers.pc, &send_defmt);
        session.machine.write_memory(registers.a[0], &bytes);
        session.machine.set_registers(&registers);
        session.machine.step();
    }
    session.finish()
}

#[test]
fn random_bytes_in_the_log_are_skipped_with_one_note() {
    let (mut below, mut records) = (random(89), 0);
    for _ in 0..30 {
        // Small words are the indexes of real strings, and short lengths.
        let mut word = || match below(8) {
            0 => [below(256) as u8, below(256) as u8],
            1..4 => [0, 0],
            _ => [below(64) as u8, 0],
        };
        let messages = log((0..500).map(|_| [word(), word(), word(), word()].concat()));
        let notes = messages
            .iter()
            .filter(|m| matches!(m, Message::Note(_)))
            .count();
        assert!(notes <= 1);
        records += messages.len() - notes;
    }
    assert!(records > 0);
}

#[test]
fn a_panic_is_still_reported_with_a_damaged_elf() {
    let desk = Desk::new();
    let sound = std::fs::read(&SPECIMEN.elf).unwrap();
    let mut below = random(92);
    for _ in 0..60 {
        let mut elf = sound.clone();
        for _ in 0..20 {
            elf[below(sound.len())] = below(256) as u8;
        }
        std::fs::write(desk.path("p.elf"), elf).unwrap();
        let mut session = session(1);
        session.find_symbols(&desk.path("p.89z"));
        session.machine.run_for(0.1);
        let said = String::from_iter(session.finish().iter().map(|m| m.render(false)));
        assert!(said.contains("error[panic]"), "{said}");
    }
}
