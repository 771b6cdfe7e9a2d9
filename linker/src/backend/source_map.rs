//! Tells the assembler which line of Rust each instruction comes from.

use std::collections::HashMap;
use std::fmt::Write;

use super::assembly::quoted;
use super::ir::{MetadataId, Module};
use super::scopes::{Call, Scopes};

/// A file's number and a line, and the inlined calls that lead there.
type Place = ((usize, u32), Vec<Call>);

pub struct SourceMap<'a> {
    module: &'a Module<'a>,
    files: HashMap<String, usize>,
    places: HashMap<MetadataId, Option<Place>>,
    pub scopes: Scopes,
    last: Option<(usize, u32)>,
}

pub fn is_in_standard_library(file: &str) -> bool {
    file.contains("library/core/src/") || file.contains("library/alloc/src/")
}

impl<'a> SourceMap<'a> {
    pub fn new(module: &'a Module<'a>) -> Self {
        Self {
            module,
            files: HashMap::new(),
            places: HashMap::new(),
            scopes: Scopes::default(),
            last: None,
        }
    }

    pub fn mark(&mut self, out: &mut String, location: Option<MetadataId>) {
        let Some(location) = location else {
            return;
        };
        if !self.places.contains_key(&location) {
            let place = self.place(out, location);
            self.places.insert(location, place);
        }
        let Some((place, calls)) = &self.places[&location] else {
            return;
        };
        self.scopes.enter(out, calls);
        if self.last.replace(*place) != Some(*place) {
            let _ = writeln!(out, "\t.loc {} {}", place.0, place.1);
        }
    }

    /// Code inlined from the standard library counts as its caller's.
    fn place(&mut self, out: &mut String, location: MetadataId) -> Option<Place> {
        let lines = self.module.source_lines(location);
        let own = (lines.iter()).position(|l| l.line != 0 && !is_in_standard_library(&l.file));
        let innermost = own.or(lines
            .len()
            .checked_sub(1)
            .filter(|&last| lines[last].line != 0))?;
        let (mut site, mut calls) = ((0, 0), Vec::new());
        for line in lines[innermost..].iter().rev() {
            let function = self.scopes.function(self.module, line);
            calls.push(Call { function, site });
            let next = self.files.len() + 1;
            let file = *self.files.entry(line.file.clone()).or_insert_with(|| {
                let _ = writeln!(out, "\t.file {next} {}", quoted(&line.file));
                next
            });
            site = (file, line.line);
        }
        Some((site, calls))
    }
}
