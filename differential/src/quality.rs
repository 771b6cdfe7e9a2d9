//! Compares six routines in Rust with the same in C, compiled by the same GCC.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol};
use ti89_harness::{Config, EventKind, Machine, State};
use ti89_linker::toolchain::Tools;
use ti89_linker::{OptLevel, Passes, Request};

/// In the order in which the program runs them.
const ROUTINES: [&str; 6] = ["blit", "bounce", "overlaps", "line", "sort", "rotate"];

/// What one routine costs in Rust, then in C.
pub struct Row {
    name: &'static str,
    cycles: [u64; 2],
    bytes: [u64; 2],
}

/// The six routines, which left the same data in both languages.
pub struct Comparison(Vec<Row>);

/// Builds the Rust at `level`, and the C with `-Os` or `-O2` to match.
pub fn compare(level: OptLevel, passes: Passes) -> Result<Comparison> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("quality");
    let work_dir = crate::work_dir().join("quality");
    let rust = ti89_linker::build(&Request {
        manifest_path: Some(source.join("Cargo.toml")),
        opt_level: Some(level),
        passes,
        target_dir: Some(work_dir.clone()),
        out_dir: Some(work_dir.join(level.to_string())),
        quiet: true,
        ..Request::default()
    })?;
    let c_object = rust.elf.with_extension("c.o");
    let for_size = matches!(level, OptLevel::Size | OptLevel::MinSize);
    let compiled = (Tools::find(&source)?.command("gcc"))
        .args(["-c", "-m68000", "-fomit-frame-pointer"])
        .arg(if for_size { "-Os" } else { "-O2" })
        .arg(source.join("routines.c"))
        .arg("-o")
        .arg(&c_object)
        .status()?;
    ensure!(compiled.success(), "GCC failed on routines.c");

    let (rust_bytes, c_bytes) = (std::fs::read(&rust.elf)?, std::fs::read(&c_object)?);
    let (rust_elf, c_elf) = (
        object::File::parse(&*rust_bytes)?,
        object::File::parse(&*c_bytes)?,
    );
    let c_symbols = ROUTINES.map(|name| c_elf.symbol_by_name(name).context(name));
    let c_symbols = c_symbols.into_iter().collect::<Result<Vec<_>>>()?;
    let text = c_elf
        .section_by_name(".text")
        .context("the C has no code")?;
    ensure!(
        text.relocations().next().is_none(),
        "the C calls a library routine"
    );
    let offsets = c_symbols
        .iter()
        .map(|symbol| (symbol.address() as usize / 2 + ROUTINES.len()) as u16);
    let mut code: Vec<_> = offsets.flat_map(u16::to_be_bytes).collect();
    code.extend(text.data()?);

    let space = rust_elf.symbol_by_name("c_code").context("no c_code")?;
    ensure!(
        code.len() as u64 <= space.size(),
        "the C does not fit c_code"
    );
    let cycles = run(&rust.file, space.address() as u32, &code)?;
    let sizes = rust.sizes()?;
    let row = |((name, c), cycles): ((&'static str, object::Symbol<'_, '_>), [u64; 2])| {
        let path = format!("quality::routines::{name}");
        let item = sizes.items().iter().find(|item| item.name == path);
        let bytes = [item.context(path)?.bytes as u64, c.size()];
        Ok(Row {
            name,
            cycles,
            bytes,
        })
    };
    let rows = ROUTINES.into_iter().zip(c_symbols).zip(cycles).map(row);
    Ok(Comparison(rows.collect::<Result<_>>()?))
}

/// The cycles of each routine in both languages.
fn run(file: &Path, offset: u32, c_code: &[u8]) -> Result<Vec<[u64; 2]>> {
    let mut machine = Machine::load(&[file], Config::default())?;
    machine.write_memory(machine.load_address() + offset, c_code);
    ensure!(
        machine.run_for(10.0) == State::Exited,
        "the program failed: {:?}",
        machine.faults().first().map(ToString::to_string)
    );
    let (mut counts, mut worlds) = (Vec::new(), Vec::new());
    for event in machine.take_events() {
        match event.kind {
            EventKind::Measurement { cycles, .. } => counts.push(cycles),
            EventKind::Result(world) => worlds.push(world),
            _ => {}
        }
    }
    ensure!(
        worlds.len() == 2 * ROUTINES.len() && counts.len() == worlds.len(),
        "a routine did not run"
    );
    for (name, [rust, c]) in ROUTINES.iter().zip(worlds.as_chunks().0) {
        ensure!(
            rust == c,
            "`{name}` gives different results in Rust and in C"
        );
    }
    Ok(counts.as_chunks().0.to_vec())
}

impl Comparison {
    pub(crate) fn rust_cycles(&self) -> Vec<u64> {
        self.0.iter().map(|row| row.cycles[0]).collect()
    }

    /// The geometric mean of Rust's cost over C's.
    fn ratio(&self, cost: fn(&Row) -> [u64; 2]) -> f64 {
        let ratios = self
            .0
            .iter()
            .map(cost)
            .map(|[rust, c]| rust as f64 / c as f64);
        ratios.product::<f64>().powf(1.0 / self.0.len() as f64)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "routine   Rust cycles  C cycles  Rust bytes  C bytes")?;
        for Row {
            name,
            cycles,
            bytes,
        } in &self.0
        {
            writeln!(
                f,
                "{name:9}{:12}{:10}{:12}{:9}",
                cycles[0], cycles[1], bytes[0], bytes[1]
            )?;
        }
        let (cycles, bytes) = (self.ratio(|row| row.cycles), self.ratio(|row| row.bytes));
        write!(f, "Rust / C {cycles:22.2}{bytes:21.2}")
    }
}
