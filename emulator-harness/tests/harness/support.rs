//! Assembling and running the tests' programs.

use std::path::Path;
use std::sync::LazyLock;

use ti89_file::{Name, Program, Variable};
use ti89_harness::{Config, EventKind, Hardware, Machine, MessageKind, Model, OsImage, State};
use ti89_linker::toolchain::Tools;

static TOOLS: LazyLock<Tools> =
    LazyLock::new(|| Tools::find(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap());

/// Assembles statements that `;` or line ends separate, with the macros of `prelude.s`. The name
/// of a ROM call stands for its number.
pub fn assemble(source: &str) -> Variable {
    let folder = tempfile::tempdir().unwrap();
    let names = include_str!("../../core/src/os/rom_calls.txt").split_whitespace();
    let numbers: String = (names.enumerate())
        .filter(|(_, name)| source.contains(name))
        .map(|(number, name)| format!("{name} = {number}\n"))
        .collect();
    let messages: String = (MessageKind::ALL.iter())
        .map(|kind| {
            let bytes: Vec<_> = kind.instruction().iter().map(u8::to_string).collect();
            format!(".macro send_{kind:?}\n.byte {}\n.endm\n", bytes.join(","))
        })
        .collect();
    let text = format!(
        "{numbers}{messages}{}\n{source}\n",
        include_str!("prelude.s")
    );
    std::fs::write(folder.path().join("a.s"), text).unwrap();
    for (tool, arguments) in [
        ("as", "-m68000 a.s -o a.o"),
        ("objcopy", "-O binary -j .text a.o a.bin"),
    ] {
        let mut command = TOOLS.command(tool);
        command.current_dir(&folder).args(arguments.split(' '));
        let output = command.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{errors}\n{source}");
    }
    program(std::fs::read(folder.path().join("a.bin")).unwrap())
}

pub fn program(code: Vec<u8>) -> Variable {
    let program = Program::new(code, vec![]).unwrap();
    Variable::from_program(Name::MAIN, name("probe"), &program)
}

pub fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

pub fn data(folder: &str, variable: &str, payload: &[u8]) -> Variable {
    Variable::from_data(name(folder), name(variable), "DAT", payload).unwrap()
}

pub fn start(source: &str, config: Config) -> Machine {
    Machine::new(&assemble(source), config).unwrap()
}

/// Runs to the exit, which must come without a fault or a warning.
#[track_caller]
pub fn finish(machine: &mut Machine) {
    let state = machine.run_for(10.0);
    let found = (machine.faults(), machine.warnings());
    assert!(
        state == State::Exited && found.1.is_empty(),
        "{state:?} {found:#?}"
    );
}

/// The longs that the program has sent with `result`.
pub fn results(machine: &mut Machine) -> Vec<u32> {
    let long = |kind| match kind {
        EventKind::Result(bytes) => Some(u32::from_be_bytes(bytes.try_into().unwrap())),
        _ => None,
    };
    let events = machine.take_events().into_iter();
    events.filter_map(|event| long(event.kind)).collect()
}

#[track_caller]
pub fn results_of(source: &str, config: Config) -> Vec<u32> {
    let mut machine = start(source, config);
    finish(&mut machine);
    results(&mut machine)
}

/// A calculator with PedroM, unless that is not installed.
pub fn pedrom(model: Model, hardware: Hardware) -> Option<Config> {
    let Some(path) = OsImage::find_pedrom(model, hardware) else {
        assert!(std::env::var_os("CI").is_none(), "CI needs Debian's tiemu");
        eprintln!("skipped: PedroM comes with Debian's tiemu package");
        return None;
    };
    Some(Config {
        model,
        os: Some(OsImage::load(path).unwrap()),
        ..Config::on(hardware)
    })
}

/// The stand-in and PedroM, on HW2.
pub fn both_oses() -> impl Iterator<Item = Config> {
    std::iter::once(Config::default()).chain(pedrom(Model::Ti89, Hardware::Hw2))
}
