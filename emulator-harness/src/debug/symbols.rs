//! Function names, source lines and call-frame information from a program's ELF file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gimli::{BigEndian, DebugFrame, EndianArcSlice};
use object::{Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};

use super::SourceLine;
use super::logs::LogTable;

pub(super) type Reader = EndianArcSlice<BigEndian>;

/// An ELF file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot read symbols from {}: {cause}", path.display())]
pub struct SymbolsError {
    path: PathBuf,
    cause: String,
}

/// A function, and the line in it that some code came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The function's path, such as `snake::step`.
    pub function: String,
    /// Assembly routines have none.
    pub source: Option<SourceLine>,
}

struct Function {
    start: u32,
    end: u32,
    name: String,
}

/// What a program's ELF file says about its image. Addresses are offsets from the image's first
/// byte, since programs are linked at 0.
///
/// ```no_run
/// let symbols = ti89_harness::debug::Symbols::open("target/ti89/snake.elf")?;
/// for place in symbols.locate(0x1A2E) {
///     println!("{} {:?}", place.function, place.source);
/// }
/// # Ok::<(), ti89_harness::debug::SymbolsError>(())
/// ```
pub struct Symbols {
    path: PathBuf,
    functions: Vec<Function>,
    lines: addr2line::Context<Reader>,
    /// The start and the bytes of each section of code.
    code: Vec<(u32, Vec<u8>)>,
    pub(super) call_frames: DebugFrame<Reader>,
    pub(crate) logs: Option<LogTable>,
}

impl Symbols {
    /// Reads an ELF file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SymbolsError> {
        let path = path.as_ref();
        Self::read(path).map_err(|cause| SymbolsError {
            path: path.to_owned(),
            cause: cause.to_string(),
        })
    }

    fn read(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let bytes = std::fs::read(path)?;
        let elf = object::File::parse(&*bytes).map_err(|_| "it is not a whole ELF file")?;
        if elf.is_64() || elf.is_little_endian() {
            return Err("it was not built for the 68000".into());
        }
        let section = |name: &str| -> object::Result<Reader> {
            let data = elf.section_by_name(name).map(|s| s.data()).transpose()?;
            Ok(Reader::new(Arc::from(data.unwrap_or(&[])), BigEndian))
        };
        let mut call_frames = DebugFrame::from(section(".debug_frame")?);
        call_frames.set_address_size(4);
        Ok(Self {
            path: path.to_owned(),
            functions: functions(&elf),
            lines: addr2line::Context::from_dwarf(gimli::Dwarf::load(|id| section(id.name()))?)?,
            code: elf
                .sections()
                .filter(|s| s.kind() == SectionKind::Text)
                .map(|s| Ok((s.address() as u32, s.data()?.to_vec())))
                .collect::<object::Result<_>>()?,
            call_frames,
            logs: LogTable::parse(&bytes, &section(".ti89.log_lines")?)?,
        })
    }

    /// The ELF file.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Fails unless `image`, relocated for `base`, is what this ELF file describes. Wrong names
    /// and lines would be worse than none.
    pub(crate) fn check_image(&self, image: &[u8], base: u32) -> Result<(), SymbolsError> {
        let same = self.code.iter().all(|(start, code)| {
            let loaded = image.get(*start as usize..).unwrap_or(&[]);
            same_but_for_relocations(code, loaded, base)
        });
        same.then_some(()).ok_or_else(|| SymbolsError {
            path: self.path.clone(),
            cause: "it belongs to another program, or to another build of this one".into(),
        })
    }

    /// The function that holds the code at `offset`, not counting inlining.
    pub(crate) fn function(&self, offset: u32) -> Option<&str> {
        let after = self.functions.partition_point(|f| f.start <= offset);
        let function = self.functions[..after].last()?;
        (offset < function.end).then_some(&function.name)
    }

    /// Where the code at `offset` came from: the innermost inlined function first, the function
    /// that holds it last. Empty if there is no code there.
    pub(super) fn places(&self, offset: u32) -> Vec<Place> {
        let Some(holder) = self.function(offset) else {
            return Vec::new();
        };
        // Damaged DWARF costs the lines, not the function's name.
        let mut places = self.dwarf_places(offset).unwrap_or_default();
        let source = places.pop().and_then(|outermost| outermost.source);
        places.push(Place {
            function: holder.to_owned(),
            source,
        });
        places
    }

    /// The function and line of a calculator's `Panic at 1A2E`, then those that it was inlined
    /// into. Empty if there is no code there.
    pub fn locate(&self, address: u32) -> Vec<Place> {
        // A panic shows the address after its call.
        let mut places = self.places(address.saturating_sub(1));
        drop_panic_machinery(&mut places, |place| Some(&place.function));
        places
    }

    fn dwarf_places(&self, offset: u32) -> gimli::Result<Vec<Place>> {
        let mut frames = self.lines.find_frames(offset.into()).skip_all_loads()?;
        let mut places = Vec::new();
        while let Some(frame) = frames.next()? {
            let function = match &frame.function {
                Some(function) => readable_name(&function.raw_name()?),
                None => String::new(),
            };
            let source = frame.location.and_then(|at| {
                Some(SourceLine {
                    file: at.file?.into(),
                    line: at.line?,
                })
            });
            places.push(Place { function, source });
        }
        Ok(places)
    }

    /// The text of a source line. A relative path is tried from each folder above the ELF file,
    /// one of which is the project's.
    pub(super) fn source_text(&self, at: &SourceLine) -> Option<String> {
        let elf = std::path::absolute(&self.path).ok()?;
        let mut candidates = elf.ancestors().skip(1).map(|root| root.join(&at.file));
        let text = std::fs::read_to_string(candidates.find(|path| path.is_file())?).ok()?;
        let line = text.lines().nth((at.line as usize).checked_sub(1)?)?;
        Some(line.to_owned())
    }
}

/// Leaves out the innermost frames, up to the last that only reports a panic, but never every frame.
pub(super) fn drop_panic_machinery<T>(frames: &mut Vec<T>, function: impl Fn(&T) -> Option<&str>) {
    let reports = |name: &str| {
        name.starts_with("core::panicking::")
            || name.ends_with("rust_begin_unwind")
            || name == "defmt::export::panic"
    };
    let callees = &frames[..frames.len().saturating_sub(1)];
    let last = (callees.iter()).rposition(|frame| function(frame).is_some_and(reports));
    frames.drain(..last.map_or(0, |index| index + 1));
}

fn same_but_for_relocations(linked: &[u8], loaded: &[u8], base: u32) -> bool {
    let long = |bytes: &[u8], at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
    let relocated = |at: usize| {
        long(linked, at).is_some_and(|target| long(loaded, at) == Some(target.wrapping_add(base)))
    };
    (0..linked.len()).all(|at| {
        let word = at & !1;
        loaded.get(at) == Some(&linked[at]) || relocated(word) || relocated(word.wrapping_sub(2))
    })
}

/// The functions in address order. An assembly label has no size, and runs up to the next symbol.
fn functions(elf: &object::File) -> Vec<Function> {
    let mut found: Vec<_> = elf
        .symbols()
        .filter_map(|symbol| {
            let section = elf.section_by_index(symbol.section_index()?).ok()?;
            let name = symbol.name().ok().filter(|name| !name.is_empty())?;
            let section_end = (section.address() + section.size()) as u32;
            (section.kind() == SectionKind::Text).then_some((symbol, name, section_end))
        })
        .collect();
    found.sort_by_key(|(symbol, ..)| (symbol.address(), std::cmp::Reverse(symbol.size())));

    let mut functions: Vec<Function> = Vec::new();
    let mut covered = 0;
    for (symbol, name, section_end) in found {
        let (start, size) = (symbol.address() as u32, symbol.size() as u32);
        if start < covered {
            continue;
        }
        covered = start.saturating_add(size);
        if let Some(previous) = functions.last_mut() {
            previous.end = previous.end.min(start);
        }
        if matches!(symbol.kind(), SymbolKind::Text | SymbolKind::Unknown) {
            functions.push(Function {
                start,
                end: if size == 0 { section_end } else { covered },
                name: readable_name(name),
            });
        }
    }
    functions
}

/// Demangles a symbol, and drops the suffix that GCC gives to a function's specialised copies.
fn readable_name(symbol: &str) -> String {
    let end = [".constprop.", ".isra.", ".part.", ".cold"]
        .iter()
        .filter_map(|suffix| symbol.find(suffix))
        .min();
    let symbol = &symbol[..end.unwrap_or(symbol.len())];
    addr2line::demangle(symbol, gimli::DW_LANG_Rust)
        .map_or_else(|| symbol.to_owned(), |name| without_generics(&name))
}

/// Generic arguments can run to pages: `<a::B<u8>>::c::<D>` becomes `a::B::c`.
fn without_generics(name: &str) -> String {
    let mut short = String::new();
    let mut skipping = 0;
    for character in name.replace("->", "\u{2192}").chars() {
        match character {
            '<' if skipping > 0 || !short.is_empty() && !short.ends_with(['<', ' ', '&']) => {
                short.truncate(short.trim_end_matches(':').len());
                skipping += 1;
            }
            '>' if skipping > 0 => skipping -= 1,
            _ if skipping > 0 => {}
            _ => short.push(character),
        }
    }
    match short
        .strip_prefix('<')
        .and_then(|rest| rest.split_once('>'))
    {
        Some((owner, rest)) if !owner.contains([' ', '<']) => format!("{owner}{rest}"),
        _ => short,
    }
}

#[cfg(test)]
mod tests {
    use super::{readable_name, without_generics};

    #[test]
    fn names_lose_their_generic_arguments() {
        assert_eq!(
            without_generics("<a::B<u8>>::c::<fn() -> D<E>>::{closure#0}"),
            "a::B::c::{closure#0}"
        );
        assert_eq!(
            without_generics("<u32 as a::From<u8>>::from"),
            "<u32 as a::From>::from"
        );
    }

    #[test]
    fn names_lose_mangling_hashes_and_clone_suffixes() {
        let mangled = "_ZN5snake4step17h0123456789abcdefE.constprop.0.isra.0";
        assert_eq!(readable_name(mangled), "snake::step");
        assert_eq!(readable_name("memcpy"), "memcpy");
    }
}
