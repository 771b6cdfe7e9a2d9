//! A profile as tables and as a flame graph.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::{self, Write};

use super::profile::{Lane, Profile};
use super::{SourceLine, Symbols, printable};

impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Main => write!(f, "main program"),
            Self::Callback => write!(f, "callback"),
            Self::Interrupt(level) => write!(f, "interrupt {level}"),
        }
    }
}

/// One lane's cycles, summed in each way that the tables show.
#[derive(Default)]
struct Totals {
    cycles: u64,
    /// In the function itself, and with all that it calls.
    functions: BTreeMap<String, (u64, u64)>,
    /// With one of the line's functions, to show where its text is not at hand.
    lines: BTreeMap<SourceLine, (u64, String)>,
}

impl Profile {
    fn totals(&self, symbols: Option<&Symbols>) -> BTreeMap<Lane, Totals> {
        let mut lanes = BTreeMap::<Lane, Totals>::new();
        for sample in self.samples(symbols) {
            let totals = lanes.entry(sample.lane).or_default();
            totals.cycles += sample.cycles;
            let leaf = &sample.stack[sample.stack.len() - 1];
            // A set, so that recursion counts once.
            for function in BTreeSet::from_iter(sample.stack.iter().map(|place| &place.function)) {
                let (own, all) = totals.functions.entry(function.clone()).or_default();
                *all += sample.cycles;
                if *function == leaf.function {
                    *own += sample.cycles;
                }
            }
            // `a + b` costs the line that wrote it, not the line of `core` that defines it.
            let mut outward = sample.stack.iter().rev();
            let place =
                outward.find(|p| !p.source.as_ref().is_some_and(|s| s.is_standard_library()));
            let place = place.unwrap_or(leaf);
            if let Some(source) = &place.source {
                let line = totals.lines.entry(source.clone());
                line.or_insert_with(|| (0, place.function.clone())).0 += sample.cycles;
            }
        }
        lanes
    }

    /// The `rows` most costly functions and lines of each lane, with no line break at the end.
    pub(crate) fn tables(&self, symbols: Option<&Symbols>, rows: usize) -> String {
        let tables = fmt::from_fn(|out| self.write_tables(symbols, rows, out));
        tables.to_string().trim_end().to_owned()
    }

    fn write_tables(
        &self,
        symbols: Option<&Symbols>,
        rows: usize,
        out: &mut fmt::Formatter,
    ) -> fmt::Result {
        let lanes = self.totals(symbols);
        let calls = self.calls(symbols);
        let all = self.sleep_cycles + lanes.values().map(|lane| lane.cycles).sum::<u64>();
        let cost = |cycles: u64| {
            let percent = 100.0 * cycles as f64 / all.max(1) as f64;
            format!("{cycles:>12} {percent:>5.1}%")
        };

        writeln!(out, "Profile of {all} cycles")?;
        for (lane, totals) in &lanes {
            writeln!(out, "{}  {lane}", cost(totals.cycles))?;
        }
        writeln!(out, "{}  asleep", cost(self.sleep_cycles))?;

        for (lane, totals) in lanes {
            writeln!(out, "\n{lane}, by function")?;
            writeln!(out, "{:>19} {:>19} {:>9}", "own", "with callees", "calls")?;
            let mut functions = Vec::from_iter(totals.functions);
            functions.sort_by_key(|(_, cycles)| Reverse(*cycles));
            for (function, (own, all)) in functions.iter().take(rows) {
                let count = calls.get(&(lane, function.clone()));
                let count = count.map_or("-".to_owned(), u64::to_string);
                writeln!(out, "{} {} {count:>9}  {function}", cost(*own), cost(*all))?;
            }
            if functions.len() > rows {
                let rest = functions[rows..].iter().map(|(_, (own, _))| own).sum();
                writeln!(
                    out,
                    "{}{:32}{} more",
                    cost(rest),
                    "",
                    functions.len() - rows
                )?;
            }

            let mut lines = Vec::from_iter(totals.lines);
            lines.sort_by_key(|(_, (cycles, _))| Reverse(*cycles));
            if !lines.is_empty() {
                writeln!(out, "\n{lane}, by line")?;
            }
            for (source, (cycles, function)) in lines.into_iter().take(rows) {
                let code = symbols.and_then(|symbols| symbols.source_text(&source));
                let code = code.as_ref().unwrap_or(&function).trim();
                writeln!(out, "{}  {source}  {code}", cost(cycles))?;
            }
        }
        Ok(())
    }

    /// Writes an SVG flame graph with one tower for each lane.
    pub(crate) fn write_flame_graph(
        &self,
        symbols: Option<&Symbols>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut stacks = BTreeMap::from([("asleep".to_owned(), self.sleep_cycles)]);
        for sample in self.samples(symbols) {
            let mut stack = sample.lane.to_string();
            for place in &sample.stack {
                // Semicolons part the frames, and `[u8; 4]` has one.
                stack += ";";
                stack += &printable(&place.function).replace([';', '\n'], ",");
            }
            *stacks.entry(stack).or_default() += sample.cycles;
        }
        if stacks.values().all(|&cycles| cycles == 0) {
            return Err(io::Error::other(
                "the run ended before any cycle was counted",
            ));
        }
        let lines = Vec::from_iter(stacks.iter().map(|(stack, n)| format!("{stack} {n}")));
        let mut options = inferno::flamegraph::Options::default();
        options.title = "68000 cycles".into();
        options.count_name = "cycles".into();
        options.deterministic = true;
        inferno::flamegraph::from_lines(&mut options, lines.iter().map(String::as_str), out)
    }
}
