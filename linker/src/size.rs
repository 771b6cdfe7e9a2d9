//! Where a program's bytes go.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Write};

/// The size table's name for what belongs to no crate: constants, start-up, runtime routines.
const NO_CRATE: &str = "(no crate)";
const LARGEST_SHOWN: usize = 10;

/// One function or static. Whatever was inlined into a function counts as part of it.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its Rust path, or its symbol.
    pub name: String,
    /// The crate whose path it has.
    pub crate_name: String,
    /// Its bytes in the variable: those in the image, and four for each relocation.
    pub bytes: usize,
    /// How many relocations it needs.
    pub relocations: usize,
}

impl Item {
    pub(crate) fn new(symbol: &str, image_bytes: usize, relocations: usize) -> Self {
        let name = format!("{:#}", rustc_demangle::demangle(symbol));
        Self {
            crate_name: crate_of(&name).unwrap_or(NO_CRATE).to_owned(),
            name,
            bytes: image_bytes + 4 * relocations,
            relocations,
        }
    }
}

/// The first crate named in a path: that of the type in `<a::Type as b::Trait>::method`.
fn crate_of(path: &str) -> Option<&str> {
    let (before, _) = path.split_once("::")?;
    before
        .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
        .next()
}

/// A program's bytes by function and by crate. `Display` gives both tables.
#[derive(Clone, Debug)]
pub struct SizeReport {
    items: Vec<Item>,
}

impl SizeReport {
    pub(crate) fn new(mut items: Vec<Item>, total: usize) -> Self {
        let named: usize = items.iter().map(|item| item.bytes).sum();
        items.push(Item::new(
            "(unnamed data, padding and the tag)",
            total - named,
            0,
        ));
        items.sort_by_key(|item| Reverse(item.bytes));
        Self { items }
    }

    /// Every function and static, largest first. Their bytes add up to the variable size.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Each crate and its bytes, largest first.
    pub fn crates(&self) -> Vec<(&str, usize)> {
        let mut crates = BTreeMap::new();
        for item in &self.items {
            *crates.entry(item.crate_name.as_str()).or_default() += item.bytes;
        }
        let mut crates = Vec::from_iter(crates);
        crates.sort_by_key(|&(_, bytes)| Reverse(bytes));
        crates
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
        let share = |bytes: usize| 100.0 * bytes as f64 / total as f64;
        writeln!(f, "  bytes  share  relocs  function or static")?;
        for item in &self.items {
            let (bytes, relocations) = (item.bytes, item.relocations);
            writeln!(
                f,
                "{bytes:>7} {:>5.1}% {relocations:>7}  {}",
                share(bytes),
                item.name
            )?;
        }
        writeln!(f, "\n  bytes  share  crate")?;
        for (name, bytes) in self.crates() {
            writeln!(f, "{bytes:>7} {:>5.1}%  {name}", share(bytes))?;
        }
        writeln!(f, "{total:>7} 100.0%  in all")
    }
}

#[cfg(test)]
mod tests {
    use super::crate_of;

    #[test]
    fn a_path_belongs_to_the_first_crate_it_names() {
        assert_eq!(crate_of("game::scene::step"), Some("game"));
        assert_eq!(
            crate_of("<my_game::Fish as core::clone::Clone>::clone"),
            Some("my_game")
        );
        assert_eq!(crate_of("<&u8 as core::fmt::Debug>::fmt"), Some("core"));
        assert_eq!(crate_of("memcpy"), None);
    }
}
