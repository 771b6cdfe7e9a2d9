use ti89_file::{Error, Family, Kind, Name, Program, Variable, VariableFile};

use crate::{group, program, single};

fn message(bytes: &[u8]) -> String {
    let program = VariableFile::from_bytes(bytes).and_then(|file| Ok(file.program()?.1));
    program.unwrap_err().to_string()
}

/// A file with a right checksum, whatever the body.
fn holding(kind: Kind, body: &[u8]) -> Vec<u8> {
    let variable = Variable::new(Name::MAIN, Name::MAIN, kind, body.to_vec()).unwrap();
    VariableFile::single(Family::Ti89, variable).to_bytes()
}

#[test]
fn every_shortened_file_is_called_cut_off() {
    for bytes in [single().to_bytes(), group().to_bytes()] {
        for length in 1..bytes.len() {
            assert!(message(&bytes[..length]).contains("cut off"), "at {length}");
        }
    }
}

#[test]
fn each_fault_is_named() {
    let patched = |at: usize, patch: &[u8]| {
        let mut bytes = single().to_bytes();
        bytes[at..][..patch.len()].copy_from_slice(patch);
        bytes
    };
    let assembly = |body: &[u8]| holding(Kind::PROGRAM, body);
    for (bytes, cause) in [
        (Vec::new(), "empty"),
        (b"<html>".to_vec(), "not a TI-89 variable file"),
        (patched(0, b"**TI83F*"), "TI-84 Plus"),
        (patched(0, b"**TIFL**"), "OS image"),
        (patched(0, b"PK\x03\x04"), "ZIP"),
        (patched(0x3A, &[0]), "no variable"),
        (patched(0x3C, &[4]), "inside the header"),
        (patched(0x5A, &[1]), "bad checksum for main\\demo"),
        (holding(Kind(0x12), b"basic"), "a TI-BASIC program, not"),
        (assembly(b"\x4E\x75\0\0\xF8"), "ASM tag"),
        (assembly(b"\0\0\xF3"), "no code"),
        (assembly(b"\x4E\x75\x4E\x75\xF3"), "no end marker"),
        (
            assembly(b"\x4E\x75\0\0\0\0\0\x02\xF3"),
            "bad relocation at offset 0x0002",
        ),
        (assembly(b"\x61\0\0\x2068kP\0\0\xF3"), "kernel-format"),
        (assembly(b"\x61\x2068cA\0\0\xF3"), "kernel-format"),
    ] {
        assert!(
            message(&bytes).contains(cause),
            "{} lacks {cause}",
            message(&bytes)
        );
    }
}

#[test]
fn an_error_names_its_file() {
    let error = VariableFile::open("no such földer/game.89z").unwrap_err();
    assert!(error.to_string().starts_with("no such földer/game.89z: "));
}

#[test]
fn many_entries_cannot_claim_the_same_data() {
    const ENTRIES: usize = 1000;
    let one = holding(Kind::DATA, &[0; 60_000]);
    let offset = (0x3C + 16 * ENTRIES + 6) as u32;
    let entry = [&offset.to_le_bytes(), &one[0x40..0x4C]].concat();
    let count = (ENTRIES as u16).to_le_bytes();
    let bytes = [&one[..0x3A], &count, &entry.repeat(ENTRIES), &one[0x4C..]].concat();
    assert!(matches!(
        VariableFile::from_bytes(&bytes),
        Err(Error::Table(_))
    ));
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut fastrand::Rng) {
    for _ in 0..rng.u8(1..4) {
        let at = rng.usize(..bytes.len());
        match rng.u8(..8) {
            0 => bytes.truncate(at + 1),
            1 => bytes.insert(at, rng.u8(..)),
            2 => bytes.extend_from_within(at..),
            3 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 0xFF),
            4 => bytes[at] = 0,
            5 => bytes[at] = bytes[at].wrapping_add_signed(rng.i8(-2..=2)),
            _ => bytes[at] = rng.u8(..),
        }
    }
}

/// Set `FUZZ_ROUNDS` for a longer run.
#[test]
fn random_damage_gives_an_error_or_something_that_writes_back() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(50_000, |text| text.parse().unwrap());
    let mut rng = fastrand::Rng::with_seed(89);
    let files = [single().to_bytes(), group().to_bytes()];
    let (mut files_read, mut programs_read) = (0, 0);
    for round in 0..rounds {
        let mut bytes = files[round % 2].clone();
        mutate(&mut bytes, &mut rng);
        if let Ok(file) = VariableFile::from_bytes(&bytes) {
            files_read += 1;
            assert_eq!(VariableFile::from_bytes(&file.to_bytes()).unwrap(), file);
        }
        // The checksum would stop nearly all damage to a body before it reached this reader.
        let mut body = program().to_body();
        mutate(&mut body, &mut rng);
        if let Ok(program) = Program::from_body(&body) {
            programs_read += 1;
            assert_eq!(program.to_body(), body);
            assert_eq!(program.relocated(u32::MAX).len(), program.image().len());
        }
    }
    for read in [files_read, programs_read] {
        assert!(
            (rounds / 20..rounds * 19 / 20).contains(&read),
            "{read} of {rounds} were read"
        );
    }
}
