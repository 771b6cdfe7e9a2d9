//! `benches/runs.json`: figures that come from watching a whole program run.

use anyhow::{Context, bail};
use serde::Deserialize;
use ti89_harness::{Config, Hardware, LcdFrame, State};
use ti89_linker::{Artifacts, Request, Target};

use super::{Expected, Row};
use crate::calculator;

/// Time for the program to settle after the keys, and time watched, in emulated seconds.
const SETTLE: f64 = 3.0;
const WATCH: f64 = 10.0;

/// LCD frames in a gray cycle.
const CYCLE: usize = 3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    /// The package's own program, unless this names an example.
    example: Option<String>,
    argument: Option<u32>,
    #[serde(default)]
    keys: String,
    /// The hardware version, whatever the command line says.
    hw: Option<u8>,
    measure: Measure,
    /// The fewest pictures a second that will do.
    at_least: Option<f64>,
    at_most: Option<f64>,
    peer: Option<f64>,
    target: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Measure {
    /// Cycles from one new picture on the LCD to the next.
    Pictures,
    /// Cycles a second in interrupt handlers.
    Interrupts,
    /// The size of the program's variable. Nothing runs.
    Bytes,
}

impl Run {
    pub fn target(&self) -> Target {
        self.example
            .clone()
            .map_or(Target::Default, Target::Example)
    }

    pub fn measure(&self, name: &str, request: &Request, config: Config) -> anyhow::Result<Row> {
        let built = ti89_linker::build(request)?;
        let mut expected = Expected {
            peer: self.peer,
            target: self.target,
            at_most: self.at_most,
            ..Expected::default()
        };
        let (cycles, rate) = match self.measure {
            Measure::Bytes => {
                expected.note = "bytes".into();
                (built.size as f64, None)
            }
            Measure::Interrupts => {
                let second = self.watch(&built, config)?;
                let share = 100.0 * second.handler_cycles / second.cycles;
                expected.note = format!("a second: {share:.2}% of the CPU");
                (second.handler_cycles, Some(share))
            }
            Measure::Pictures => {
                let second = self.watch(&built, config)?;
                expected.note = format!("a picture: {:.1} a second", second.pictures);
                if let Some(least) = self.at_least {
                    expected.note += &format!(", at least {least}");
                    expected.at_most = Some(second.cycles / least);
                }
                (second.cycles / second.pictures, Some(second.pictures))
            }
        };
        Ok(Row {
            name: name.into(),
            cycles,
            rate,
            expected,
        })
    }

    fn watch(&self, built: &Artifacts, mut config: Config) -> anyhow::Result<Second> {
        if let Some(version) = self.hw {
            config.hardware = Hardware::from_version(version).context("`hw` must be 1 to 4")?;
        }
        config.argument = self.argument;
        let mut machine = calculator::load(built, config)?;
        let keys = self.keys.parse()?;
        machine.play(&keys)?;
        machine.run_for(keys.seconds() + SETTLE);
        let before = machine.stats();
        machine.record_frames(true);
        if machine.run_for(WATCH) != State::Running {
            bail!("the program ended or failed too soon");
        }
        let after = machine.stats();
        Ok(Second {
            cycles: (after.cycles - before.cycles) as f64 / WATCH,
            handler_cycles: (after.handler_cycles - before.handler_cycles) as f64 / WATCH,
            pictures: new_pictures(&machine.take_frames()).max(1) as f64 / WATCH,
        })
    }
}

/// What a mean second of a run holds.
struct Second {
    cycles: f64,
    handler_cycles: f64,
    pictures: f64,
}

/// A new picture changes at least one plane, and each plane comes round once a cycle. Counting the
/// plane that changes most can only count too few.
fn new_pictures(frames: &[LcdFrame]) -> usize {
    let changes = |phase: usize| {
        let pairs = frames.windows(CYCLE + 1).skip(phase).step_by(CYCLE);
        pairs
            .filter(|window| window[0].bits != window[CYCLE].bits)
            .count()
    };
    (0..CYCLE).map(changes).max().unwrap_or(0)
}
