//! Runs the same Rust on the PC and on the emulated calculator, and compares the results.
//!
//! The programs are in `programs/`: cases written for each construct, uses of well-known crates,
//! and `probe`, through which they all report. [`random`] makes more from seeds.

pub mod before_after;
mod calculator;
mod compare;
mod generate;
mod pc;
pub mod quality;
pub mod random;
pub mod savings;

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ti89_linker::{Artifacts, OptLevel, Passes, Project, Request, Target};

use before_after::Coverage;
use calculator::Placement;

/// These run at every load and stack address modulo 8, and twice in place.
const PLACEMENT_SENSITIVE: [&str; 3] = ["alignment", "heap", "statics"];

/// One way of compiling a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// At this level, with arithmetic that wraps.
    Wrapping(OptLevel),
    /// At this level, with overflow checks.
    Checked(OptLevel),
    /// With repeated code shared, as in a program that is over its limit.
    Smallest,
    /// As `--debug` does.
    Debug,
}

impl Build {
    /// Every level with and without overflow checks, then the other two.
    pub fn all() -> Vec<Self> {
        let optimised = [Self::Wrapping, Self::Checked].map(|kind| OptLevel::ALL.map(kind));
        [optimised.as_flattened(), &[Self::Smallest, Self::Debug]].concat()
    }

    fn overflow_checks(self) -> bool {
        matches!(self, Self::Checked(_) | Self::Debug)
    }

    /// A request that lacks only its program.
    fn request(self, passes: Passes, work_dir: &Path) -> Request {
        Request {
            debug: self == Self::Debug,
            opt_level: match self {
                Self::Wrapping(level) | Self::Checked(level) => Some(level),
                Self::Smallest | Self::Debug => None,
            },
            overflow_checks: Some(self.overflow_checks()),
            waive_size_limit: true,
            smallest: self == Self::Smallest,
            passes,
            target_dir: Some(work_dir.to_owned()),
            out_dir: Some(work_dir.join(self.to_string())),
            quiet: true,
            ..Request::default()
        }
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrapping(level) => write!(f, "{level}"),
            Self::Checked(level) => write!(f, "{level}-checked"),
            Self::Smallest => write!(f, "smallest"),
            Self::Debug => write!(f, "debug"),
        }
    }
}

impl std::str::FromStr for Build {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::all()
            .into_iter()
            .find(|build| build.to_string() == text);
        found.ok_or("a build is 1, 2, 3, s or z, one of those with -checked, smallest or debug")
    }
}

/// A binary that reports through `probe`.
#[derive(Clone, Debug)]
pub struct Program {
    /// The binary's name.
    pub name: String,
    /// Its package's name: `cases` or `crates`, unless it is generated.
    pub package: String,
    manifest: PathBuf,
    features: Vec<String>,
    /// Where both machines' builds go.
    work_dir: PathBuf,
}

/// What a program did, on both machines alike.
#[derive(Clone, Debug)]
pub struct Agreement {
    /// How many values it reported.
    pub values: usize,
    /// Its size on the calculator.
    pub bytes: usize,
    /// The 68000 cycles of one run.
    pub cycles: u64,
    /// The case and the cycles of each `probe::timed`.
    pub timings: Vec<(String, u64)>,
    /// How much of its code ran alike before and after the assembly passes.
    pub coverage: Coverage,
}

impl Agreement {
    /// What can be added up over programs.
    pub fn tally(&self) -> Tally {
        Tally {
            values: self.values,
            coverage: self.coverage,
        }
    }
}

/// How much agreed in some programs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The values that both machines reported.
    pub values: usize,
    /// The code that ran alike before and after the assembly passes.
    pub coverage: Coverage,
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            values: self.values + other.values,
            coverage: self.coverage + other.coverage,
        }
    }
}

impl Program {
    /// The programs in `programs/`.
    pub fn all() -> Result<Vec<Self>> {
        let project = Project::open(&Request {
            manifest_path: Some(programs_dir().join("Cargo.toml")),
            ..Request::default()
        })?;
        let programs = project.packages().iter().flat_map(|package| {
            (package.targets.iter().filter(|target| target.is_bin())).map(|target| Self {
                name: target.name.clone(),
                package: package.name.to_string(),
                manifest: package.manifest_path.clone().into(),
                features: target.required_features.clone(),
                work_dir: work_dir().join("programs"),
            })
        });
        Ok(programs.collect())
    }

    /// Builds and runs the program on both machines. Any difference or fault is an error.
    pub fn check(&self, build: Build) -> Result<Agreement> {
        self.compare(build)
            .with_context(|| format!("{} ({build})", self.name))
    }

    fn build(&self, build: Build, passes: Passes) -> Result<Artifacts> {
        Ok(ti89_linker::build(&Request {
            manifest_path: Some(self.manifest.clone()),
            target: Target::Bin(self.name.clone()),
            features: self.features.clone(),
            ..build.request(passes, &self.work_dir)
        })?)
    }

    fn compare(&self, build: Build) -> Result<Agreement> {
        let artifacts = self.build(build, Passes::default().recorded())?;
        let coverage = before_after::check_elf(&artifacts.elf)?;
        let transcript = pc::run(self, build.overflow_checks())?;
        let expected = pc::parse(&transcript)?;

        let is_sensitive = PLACEMENT_SENSITIVE.contains(&self.name.as_str());
        let mut placements = Placement::all();
        if !is_sensitive {
            placements = vec![placements[artifacts.size / 2 % placements.len()]];
        }
        let (mut cycles, mut timings) = (0, Vec::new());
        for placement in placements {
            let launches = if is_sensitive { 2 } else { 1 };
            for (launch, run) in (1..).zip(calculator::run(&artifacts.file, placement, launches)?) {
                compare::compare(&expected, &run).with_context(|| {
                    format!(
                        "run {launch} of {} at {placement}",
                        artifacts.file.display()
                    )
                })?;
                (cycles, timings) = (run.cycles, run.timings);
            }
        }
        let named = |(case, cycles): (usize, u64)| (expected[case].name.to_owned(), cycles);
        Ok(Agreement {
            values: expected.iter().map(|case| case.values.len()).sum(),
            bytes: artifacts.size,
            cycles,
            coverage,
            timings: timings.into_iter().map(named).collect(),
        })
    }
}

/// Runs each function of the demo before and after the assembly passes.
pub fn check_demo(build: Build) -> Result<Coverage> {
    let demo = build_demo(build, Passes::default().recorded())?;
    before_after::check_elf(&demo.elf).with_context(|| format!("the demo ({build})"))
}

fn build_demo(build: Build, passes: Passes) -> Result<Artifacts> {
    Ok(ti89_linker::build(&Request {
        manifest_path: Some(Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("Cargo.toml")),
        ..build.request(passes, &work_dir().join("programs"))
    })?)
}

fn programs_dir() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("programs")
}

fn work_dir() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target/differential")
}
