//! Saves, and files that players add.

use ti89::{
    Calculator, channel,
    heap::Buffer,
    storage::{Error, Files, Variable},
};

const RUNS: Variable = Variable::new("probed", "TEST", 1);
const LEVELS: Files = Files::of_kind("LVL");

#[inline(never)]
pub fn count_runs(calc: &Calculator) {
    let mut runs = [0];
    let _ = RUNS.load(calc, &mut runs);
    channel::result(&runs);
    if let Err(error) = RUNS.save(calc, &[runs[0] + 1]) {
        channel::result(if error == Error::Archived {
            b"full"
        } else {
            b"failed"
        });
    }
}

pub fn count_runs_with_file(calc: &Calculator) {
    let pack = LEVELS.open(calc, "pack").unwrap();
    count_runs(calc);
    channel::result(&pack);
}

pub fn list(calc: &Calculator) -> ! {
    for entry in LEVELS.list(calc).unwrap().iter() {
        let bytes = LEVELS.open_entry(calc, entry).unwrap().leak();
        // An allocation may move any block that is not locked.
        drop(Buffer::new(calc, 0u8));
        assert!(bytes.len() == entry.length());
        for part in [entry.folder().as_bytes(), entry.name().as_bytes(), bytes] {
            channel::result(part);
        }
    }
    let pack = LEVELS.open(calc, "pack").unwrap();
    channel::result(&pack);
    panic!()
}
