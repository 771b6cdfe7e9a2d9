//! Every drawing routine, run on the 68000, against a per-pixel model.
//!
//! `firmware/ti89-tests/examples/drawing_cases` makes the calls. It reports each with the whole
//! frame and the guards around it, so a stray write shows as well as a wrong pixel.

mod font;
mod model;
mod screen;

use std::sync::LazyLock;

use ti89_harness::{Config, Machine, State};
use ti89_linker::{Artifacts, Request, Target};

use self::model::Model;
use crate::support::{results, run};

/// As it ships, and with overflow checks, which extreme arguments must not trip.
static BUILDS: LazyLock<[Artifacts; 2]> = LazyLock::new(|| {
    [false, true].map(|overflow_checks| {
        let request = Request {
            package: Some("ti89-tests".into()),
            target: Target::Example("drawing_cases".into()),
            overflow_checks: Some(overflow_checks),
            out_dir: Some(
                format!("{}/drawing-{overflow_checks}", env!("CARGO_TARGET_TMPDIR")).into(),
            ),
            waive_size_limit: true,
            quiet: true,
            ..Request::default()
        };
        ti89_linker::build(&request).unwrap_or_else(|error| panic!("{error}"))
    })
});

fn records(built: &Artifacts, group: u32) -> Vec<Vec<u8>> {
    let config = Config {
        argument: Some(group),
        waive_size_limit: true,
        ..Config::default()
    };
    let mut machine = Machine::load(&[&built.file], config).unwrap();
    run(&mut machine, 120.0, State::Exited);
    let (panicked, records) = (machine.panicked(), results(&mut machine));
    let last = records
        .last_chunk()
        .map(|[name, arguments, _]| (String::from_utf8_lossy(name), arguments));
    assert!(!panicked, "it panicked after {last:?}");
    records
}

fn check(group: u32, least_cases: usize) {
    let [plain, checked] = BUILDS.each_ref().map(|built| records(built, group));
    let mut model = Model::default();
    for [name, arguments, data] in plain.as_chunks().0 {
        let numbers = arguments
            .as_chunks()
            .0
            .iter()
            .map(|&pair| i16::from_be_bytes(pair).into());
        model.take(
            str::from_utf8(name).unwrap(),
            &numbers.collect::<Vec<_>>(),
            data,
        );
    }
    assert!(model.cases >= least_cases, "only {} cases ran", model.cases);
    assert!(plain == checked, "overflow checks changed a result");
}

#[test]
fn rectangles() {
    check(0, 3000);
}

#[test]
fn lines() {
    check(1, 2000);
}

#[test]
fn circles() {
    check(2, 500);
}

#[test]
fn triangles() {
    check(3, 1000);
}

#[test]
fn pixels_and_text() {
    check(4, 800);
}

#[test]
fn clearing_copying_fading_and_scrolling() {
    check(5, 170);
}

#[test]
fn backgrounds_and_layers() {
    check(6, 320);
}

#[test]
fn tile_maps() {
    check(7, 250);
}

#[test]
fn embedded_graphics() {
    check(8, 700);
}
