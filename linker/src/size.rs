//! Where a program's bytes go.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Write};

use addr2line::gimli;
use object::{Object, ObjectSection};

use crate::image::Image;

const LARGEST_SHOWN: usize = 10;
const UNNAMED: &str = "(padding, unnamed data and the tag)";

/// One function or static. Whatever was inlined into a function counts as part of it.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its Rust path, or its symbol.
    pub name: String,
    /// Its bytes in the variable: those in the image, and four for each relocation.
    pub bytes: usize,
    /// How many relocations it needs.
    relocations: usize,
    /// Its bytes, by the path of the function in which they were written.
    sources: Vec<(String, usize)>,
}

impl Item {
    fn new(symbol: &str, relocations: usize, sources: BTreeMap<&str, usize>) -> Self {
        let path = |symbol| format!("{:#}", rustc_demangle::demangle(symbol));
        Self {
            name: path(symbol),
            bytes: sources.values().sum(),
            relocations,
            sources: sources
                .into_iter()
                .map(|(symbol, bytes)| (path(symbol), bytes))
                .collect(),
        }
    }
}

/// The symbol of the innermost function, inlined or not, whose code lies at each address.
fn inlined_functions<'data>(image: &Image<'data>) -> impl Fn(u32) -> Option<&'data str> {
    let section = |id: gimli::SectionId| {
        let data = image
            .elf
            .section_by_name(id.name())
            .and_then(|s| s.data().ok());
        Ok(gimli::EndianSlice::new(
            data.unwrap_or_default(),
            gimli::BigEndian,
        ))
    };
    let context = gimli::Dwarf::load(section)
        .and_then(addr2line::Context::from_dwarf)
        .ok();
    move |address| {
        let mut frames = context
            .as_ref()?
            .find_frames(address.into())
            .skip_all_loads()
            .ok()?;
        frames.next().ok()??.function?.name.to_string().ok()
    }
}

/// The crate of a path and its outermost modules, up to `depth` names in all. A method belongs
/// where its type does.
fn owner(path: &str, depth: usize) -> String {
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    match path
        .split(|c| !is_in_path(c))
        .find(|part| part.trim_matches(':').contains("::"))
    {
        Some(part) => {
            let modules = part
                .trim_matches(':')
                .rsplit_once("::")
                .map_or(part, |(modules, _)| modules);
            modules
                .split("::")
                .take(depth)
                .collect::<Vec<_>>()
                .join("::")
        }
        None if path.starts_with("anon.") || path.starts_with("alloc_") => {
            "(unnamed constants)".into()
        }
        None => "(start-up, runtime routines and the rest)".into(),
    }
}

/// A program's bytes by function, by module and by crate. `Display` gives the three tables.
#[derive(Clone, Debug)]
pub struct SizeReport {
    items: Vec<Item>,
}

impl SizeReport {
    pub(crate) fn of(image: &Image<'_>) -> Self {
        let inlined_at = inlined_functions(image);
        let mut counted_to = 0;
        let mut items = Vec::new();
        for (address, length, symbol) in image.symbols() {
            // Aliases and routines that share a tail count once.
            let bytes = address.max(counted_to)..address + length;
            counted_to = counted_to.max(bytes.end);
            let mut sources = BTreeMap::new();
            for at in bytes.clone() {
                let cost = if image.is_relocated(at) { 1 + 4 } else { 1 };
                *sources.entry(inlined_at(at).unwrap_or(symbol)).or_default() += cost;
            }
            if !sources.is_empty() {
                items.push(Item::new(
                    symbol,
                    bytes.filter(|&at| image.is_relocated(at)).count(),
                    sources,
                ));
            }
        }
        let named: usize = items.iter().map(|item| item.bytes).sum();
        items.push(Item::new(
            UNNAMED,
            0,
            [(UNNAMED, image.size() - named)].into(),
        ));
        items.sort_by_key(|item| Reverse(item.bytes));
        Self { items }
    }

    /// Every function and static, largest first. Their bytes add up to the variable size.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Each crate and its bytes, largest first. Inlined code counts where it was written, but
    /// for that of `core` and `alloc`, which counts as its caller's.
    fn crates(&self) -> Vec<(String, usize)> {
        self.by_owner(1)
    }

    /// As [`Self::crates`], for each module down to the second level.
    fn modules(&self) -> Vec<(String, usize)> {
        self.by_owner(3)
    }

    fn by_owner(&self, depth: usize) -> Vec<(String, usize)> {
        let mut owners = BTreeMap::new();
        for (path, bytes) in self.items.iter().flat_map(|item| &item.sources) {
            *owners.entry(owner(path, depth)).or_default() += bytes;
        }
        let mut owners = Vec::from_iter(owners);
        owners.sort_by_key(|&(_, bytes)| Reverse(bytes));
        owners
    }

    pub(crate) fn largest(&self) -> String {
        let mut text = String::from("The largest parts (`build --sizes` lists all):\n");
        for item in self.items.iter().take(LARGEST_SHOWN) {
            let _ = writeln!(text, "{:>7}  {}", item.bytes, item.name);
        }
        text
    }
}

impl fmt::Display for SizeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: usize = self.items.iter().map(|item| item.bytes).sum();
        let cost =
            |bytes: usize| format!("{bytes:>7} {:>5.1}%", 100.0 * bytes as f64 / total as f64);
        writeln!(f, "  bytes  share  relocs  function or static")?;
        for item in &self.items {
            writeln!(
                f,
                "{} {:>7}  {}",
                cost(item.bytes),
                item.relocations,
                item.name
            )?;
        }
        for (heading, owners) in [("module", self.modules()), ("crate", self.crates())] {
            writeln!(f, "\n  bytes  share  {heading}")?;
            for (name, bytes) in owners {
                writeln!(f, "{}  {name}", cost(bytes))?;
            }
        }
        writeln!(f, "{}  in all", cost(total))
    }
}

#[cfg(test)]
mod tests {
    use super::owner;

    #[test]
    fn a_path_belongs_to_the_first_module_it_names() {
        assert_eq!(
            owner("game::scenes::fish::fin::step", 3),
            "game::scenes::fish"
        );
        assert_eq!(owner("game::main::<core::Thing>", 3), "game");
        assert_eq!(
            owner("<my_game::Fish as core::clone::Clone>::clone", 1),
            "my_game"
        );
        assert_eq!(
            owner("<[u8]>::sort::<game::order::ByAge>", 3),
            "game::order"
        );
        assert_eq!(owner("<&u8 as core::fmt::Debug>::fmt", 3), "core::fmt");
        assert!(owner("memcpy", 1).contains("runtime"));
    }
}
