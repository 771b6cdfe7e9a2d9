use std::sync::LazyLock;

use ti89_harness::{Config, EventKind, Hardware, Machine, Model, OsImage, State};
use ti89_linker::{Artifacts, OptLevel, Request};

use crate::{case::Case, command};

pub fn build(package: &str) -> Artifacts {
    build_with(package, Request::default())
}

pub fn build_with(package: &str, options: Request) -> Artifacts {
    let request = Request {
        package: Some(package.into()),
        models: Model::ALL.into(),
        quiet: true,
        ..options
    };
    ti89_linker::build(&request).unwrap_or_else(|error| panic!("{error}"))
}

pub static DEMO: LazyLock<Artifacts> = LazyLock::new(|| build("graydemo"));
pub static PROBE: LazyLock<Artifacts> = LazyLock::new(|| build("probe"));

static DEBUG_PROBE: LazyLock<Artifacts> = LazyLock::new(|| {
    let options = Request {
        debug: true,
        opt_level: Some(OptLevel::Three),
        out_dir: Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/debug-probe").into()),
        ..Request::default()
    };
    build_with("probe", options)
});

/// The probe, about to run `case`. It is told HW1's true rate, unless that is the default.
pub fn probe(case: Case, config: Config) -> Machine {
    load(&PROBE, case, config)
}

/// As `probe`, but built with `--debug --opt-level 3`.
pub fn debug_probe(case: Case, config: Config) -> Machine {
    load(&DEBUG_PROBE, case, config)
}

fn load(probe: &Artifacts, case: Case, config: Config) -> Machine {
    let is_default = config.hw1_rate == Config::default().hw1_rate;
    let rate = if is_default { 0.0 } else { config.hw1_rate };
    let argument = Some((rate as u32) << 16 | case as u32);
    Machine::load(
        &[&probe.file_for(config.model)],
        Config { argument, ..config },
    )
    .unwrap()
}

/// `None`, having said that the test skips, if PedroM is not installed.
pub fn under_pedrom(model: Model, hardware: Hardware) -> Option<Config> {
    let Some(pedrom) = OsImage::find_pedrom(model, hardware) else {
        command::skip("PedroM, from Debian's tiemu");
        return None;
    };
    Some(Config {
        model,
        os: Some(OsImage::load(pedrom).unwrap()),
        ..Config::on(hardware)
    })
}

pub fn play(machine: &mut Machine, keys: &str) {
    machine.play(&keys.parse().unwrap()).unwrap();
}

/// Runs for `seconds`, and expects no fault and that `state`.
#[track_caller]
pub fn run(machine: &mut Machine, seconds: f64, state: State) {
    let reached = machine.run_for(seconds);
    let hardware = machine.config().hardware;
    if let Some(fault) = machine.faults().first().or(machine.warnings().first()) {
        panic!("{hardware:?}: {fault}");
    }
    assert_eq!(reached, state, "{hardware:?}");
}

pub fn results(machine: &mut Machine) -> Vec<Vec<u8>> {
    let records = machine
        .take_events()
        .into_iter()
        .filter_map(|event| match event.kind {
            EventKind::Result(record) => Some(record),
            _ => None,
        });
    records.collect()
}
