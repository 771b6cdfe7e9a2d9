//! Tells the assembler which line of Rust each instruction comes from.

use std::collections::HashMap;
use std::fmt::Write;

use super::ir::{MetadataId, Module};

pub struct SourceMap<'a> {
    module: &'a Module<'a>,
    files: HashMap<String, usize>,
    places: HashMap<MetadataId, Option<(usize, u32)>>,
    last: Option<(usize, u32)>,
}

/// A string for the assembler.
pub fn quoted(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | ..b' ' | 0x7F.. => format!("\\{byte:03o}"),
        _ => char::from(byte).to_string(),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

fn is_in_standard_library(file: &str) -> bool {
    file.contains("library/core/src/") || file.contains("library/alloc/src/")
}

impl<'a> SourceMap<'a> {
    pub fn new(module: &'a Module<'a>) -> Self {
        Self {
            module,
            files: HashMap::new(),
            places: HashMap::new(),
            last: None,
        }
    }

    /// Code inlined from the standard library counts as its caller's.
    pub fn mark(&mut self, out: &mut String, location: Option<MetadataId>) {
        let place = location.and_then(|location| {
            *self.places.entry(location).or_insert_with(|| {
                let mut lines = self.module.source_lines(location);
                lines.retain(|line| line.line != 0);
                let own = lines.iter().find(|line| !is_in_standard_library(&line.file));
                let line = own.or(lines.last())?;
                let next = self.files.len() + 1;
                let file = *self.files.entry(line.file.clone()).or_insert_with(|| {
                    let _ = writeln!(out, "\t.file {next} {}", quoted(&line.file));
                    next
                });
                Some((file, line.line))
            })
        });
        if let Some((file, line)) = place.filter(|_| place != self.last) {
            let _ = writeln!(out, "\t.loc {file} {line}");
            self.last = place;
        }
    }
}
