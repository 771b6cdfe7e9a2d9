//! Programs that other compilers made.

use ti89_file::{Family, Name, Program, Variable, VariableFile};
use ti89_harness::{Hardware, Model};

use super::{Desk, Ran};
use crate::support::under_pedrom;

const RTS: u16 = 0x4E75;

pub fn write_program(desk: &Desk, file: &str, code: &[u16]) {
    let image = code.iter().flat_map(|word| word.to_be_bytes()).collect();
    let program = Program::new(image, Vec::new()).unwrap();
    let variable = Variable::from_program(Name::MAIN, Name::new("old").unwrap(), &program);
    let bytes = VariableFile::single(Family::Ti89, variable).to_bytes();
    std::fs::write(desk.path(file), bytes).unwrap();
}

fn run(code: &[u16], options: &[&str]) -> Ran {
    let desk = Desk::new();
    write_program(&desk, "old.89z", code);
    desk.run(&desk.path("old.89z"), &[&["--headless"], options].concat())
}

#[test]
fn the_ghost_space_warns_on_a_classic_and_stops_a_titanium() {
    // move.l 0x64.w,0x40064
    let code = [0x23F8, 0x0064, 0x0004, 0x0064, RTS];
    let classic = run(&code, &[]);
    assert_eq!(classic.status, Some(0));
    assert!(classic.stderr.contains("warning[ghost-space]") && classic.stderr.contains("Titanium"));
    let titanium = run(&code, &["--hw=3"]);
    assert_eq!(titanium.status, Some(1));
    assert!(titanium.stderr.contains("error[ghost-space]"));
}

#[test]
fn a_fault_that_may_be_the_stand_ins_names_pedrom_which_boots_by_name() {
    // move.l 0xC8.w,a0; move.l WinHome(a0),a0; jmp (a0)
    let lacking = [0x2078, 0x00C8, 0x2068, 4 * 0x16, 0x4ED0];
    // move.b (a0),-(sp), with the junk that the stand-in leaves in a0; addq.l #2,sp
    let trusting = [0x1F10, 0x548F, RTS];
    for code in [&lacking[..], &trusting] {
        let stderr = run(code, &[]).stderr;
        assert!(stderr.contains("--os pedrom"), "{stderr}");
    }
    if under_pedrom(Model::Ti89, Hardware::Hw2).is_some() {
        for hardware in ["--hw=1", "--hw=4"] {
            let ran = run(&trusting, &["--os=PedroM", hardware]);
            assert!(
                ran.status == Some(0) && !ran.stderr.contains("warning"),
                "{}",
                ran.stderr
            );
        }
    }
}
