//! Takes the image and its relocations out of a linked ELF.

use std::path::{Path, PathBuf};

use object::elf;
use object::read::elf::{ElfFile32, ElfSection32, Rela, SectionHeader, Sym};
use object::{
    BigEndian, Object, ObjectSection, ObjectSymbol, SectionIndex, SymbolIndex, SymbolKind,
};
use ti89_file::{Program, Relocation};

const CPU_MASK: u32 = 0x03FF_FFFF;
const CPU_68000: u32 = 0x0100_0000;

/// The start of the name of a section that holds a data variable. The variable's own follows.
pub(crate) const DATA_SECTION: &str = ".ti89.data.";

/// In the symbol of a constant without a name, this follows the path of what uses it.
pub(crate) const CONSTANT: &str = "::{constant#";

type Elf<'data> = ElfFile32<'data, BigEndian>;

/// Why an ELF cannot be a program.
#[derive(Debug, thiserror::Error)]
#[error("cannot make a program from {}: {problem}", elf.display())]
pub struct ImageError {
    elf: PathBuf,
    problem: String,
}

/// The read-only statics that have been moved into one variable.
pub(crate) struct Data<'data> {
    pub name: &'data str,
    pub bytes: &'data [u8],
    /// Each static's symbol and length.
    pub statics: Vec<(&'data str, usize)>,
}

/// A linked program, which may yet be too large for the format.
pub(crate) struct Image<'data> {
    path: &'data Path,
    pub elf: Elf<'data>,
    length: usize,
    /// Each location and its target.
    relocations: Vec<(u32, u32)>,
}

impl<'data> Image<'data> {
    pub fn read(path: &'data Path, bytes: &'data [u8]) -> Result<Self, ImageError> {
        let elf = Elf::parse(bytes).map_err(|problem| fault(path, problem))?;
        if elf.elf_header().e_flags.get(BigEndian) & CPU_MASK != CPU_68000 {
            return Err(fault(
                path,
                "it was assembled for a later processor than the 68000",
            ));
        }
        let end = (elf.sections().filter(is_loaded))
            .map(|s| s.address() + s.size())
            .max();
        let mut image = Self {
            path,
            length: (end.unwrap_or(0) as usize).next_multiple_of(2),
            elf,
            relocations: Vec::new(),
        };
        image.relocations = image
            .read_relocations()
            .map_err(|problem| fault(path, problem))?;
        Ok(image)
    }

    fn read_relocations(&self) -> Result<Vec<(u32, u32)>, Box<dyn std::error::Error>> {
        let symbols = self.elf.elf_symbol_table();
        let mut found = Vec::new();
        for table in self.elf.elf_section_table().iter() {
            let Some((entries, _)) = table.rela(BigEndian, self.elf.data())? else {
                continue;
            };
            if !self.holds(table.info_link(BigEndian)) {
                continue;
            }
            for entry in entries.iter().filter(|entry| entry.r_sym(BigEndian) != 0) {
                let symbol = symbols.symbol(SymbolIndex(entry.r_sym(BigEndian) as usize))?;
                let location = entry.r_offset(BigEndian);
                let target =
                    (symbol.st_value(BigEndian)).wrapping_add_signed(entry.r_addend(BigEndian));
                // Ports, weak symbols and defmt's string indexes stay where they are.
                let moves = self.holds(SectionIndex(symbol.st_shndx(BigEndian).into()));
                match (entry.r_type(BigEndian), moves) {
                    (elf::R_68K_32, true) => found.push((location, target)),
                    (elf::R_68K_NONE, _)
                    | (elf::R_68K_32 | elf::R_68K_16 | elf::R_68K_8, false)
                    | (elf::R_68K_PC32 | elf::R_68K_PC16 | elf::R_68K_PC8, true) => {}
                    (kind, _) => {
                        let how = match kind {
                            elf::R_68K_16 | elf::R_68K_8 => "by a short absolute address",
                            _ if moves => "in a way that needs a dynamic linker",
                            _ => "relative to the PC, though it is not in the image",
                        };
                        let name = String::from_utf8_lossy(symbols.symbol_name(BigEndian, symbol)?);
                        let what = if name.is_empty() {
                            self.name_at(target)
                        } else {
                            name.into()
                        };
                        let place = self.name_at(location);
                        return Err(format!("{place} refers to {what} {how}").into());
                    }
                }
            }
        }
        found.sort_unstable();
        Ok(found)
    }

    fn holds(&self, section: SectionIndex) -> bool {
        (self.elf.section_by_index(section)).is_ok_and(|section| is_loaded(&section))
    }

    /// Whether the OS adjusts the long at this offset.
    pub fn is_relocated(&self, offset: u32) -> bool {
        (self
            .relocations
            .binary_search_by_key(&offset, |&(at, _)| at))
        .is_ok()
    }

    /// The variable size.
    pub fn size(&self) -> usize {
        Program::size_of(self.length, self.relocations.len())
    }

    /// The length of the image.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Where its last instruction ends.
    pub fn code_end(&self) -> usize {
        let functions = self
            .elf
            .symbols()
            .filter(|it| it.kind() == SymbolKind::Text);
        functions
            .map(|it| (it.address() + it.size()) as usize)
            .max()
            .unwrap_or(0)
    }

    /// Whether its variable's size and the end of its code are within these limits.
    pub fn fits(&self, size_limit: usize, code_limit: usize) -> bool {
        self.size() <= size_limit && self.code_end() <= code_limit
    }

    /// The image, as it would run at address 0.
    pub fn bytes(&self) -> Result<Vec<u8>, ImageError> {
        let mut image = vec![0; self.length];
        for section in self.elf.sections().filter(is_loaded) {
            let bytes = section
                .data()
                .map_err(|problem| fault(self.path, problem))?;
            image[section.address() as usize..][..bytes.len()].copy_from_slice(bytes);
        }
        Ok(image)
    }

    /// The offset of each address in it.
    pub fn addresses(&self) -> Result<impl Iterator<Item = u32>, ImageError> {
        let locations = self.relocations.iter().map(|&(location, _)| location);
        match locations.clone().find(|location| location % 2 == 1) {
            Some(odd) => Err(self.cannot_relocate(odd, "at an odd offset")),
            None => Ok(locations),
        }
    }

    /// The program. Check [`Self::size`] against the format's limit first.
    pub fn program(&self) -> Result<Program, ImageError> {
        self.program_with(self.bytes()?)
    }

    /// The same, with changes to [`Self::bytes`].
    pub fn program_with(&self, image: Vec<u8>) -> Result<Program, ImageError> {
        let relocation = |(location, &(_, target)): (u32, &(u32, u32))| match u16::try_from(target)
        {
            Ok(target) => Ok(Relocation {
                location: location as u16,
                target,
            }),
            Err(_) => Err(self.cannot_relocate(location, "outside the image")),
        };
        let relocations = self.addresses()?.zip(&self.relocations).map(relocation);
        let relocations = relocations.collect::<Result<_, _>>()?;
        Program::new(image, relocations).map_err(|problem| fault(self.path, problem))
    }

    /// The program's data variables.
    pub fn data(&self) -> Result<Vec<Data<'data>>, ImageError> {
        let mut found = Vec::new();
        for section in self.elf.sections() {
            let Some(name) = section
                .name()
                .ok()
                .and_then(|it| it.strip_prefix(DATA_SECTION))
            else {
                continue;
            };
            let statics = (self.elf.symbols())
                .filter(|it| it.size() > 0 && it.section_index() == Some(section.index()))
                .filter_map(|it| Some((it.name().ok()?, it.size() as usize)));
            found.push(Data {
                name,
                bytes: section
                    .data()
                    .map_err(|problem| fault(self.path, problem))?,
                statics: statics.collect(),
            });
        }
        Ok(found)
    }

    /// Each function and static in the image: its address, its length and its name.
    pub fn symbols(&self) -> Vec<(u32, u32, &'data str)> {
        let mut symbols: Vec<_> = (self.elf.symbols())
            .filter(|symbol| {
                symbol.size() > 0
                    && symbol
                        .section_index()
                        .is_some_and(|index| self.holds(index))
            })
            .filter_map(|s| Some((s.address() as u32, s.size() as u32, s.name().ok()?)))
            .collect();
        symbols.sort_unstable();
        symbols
    }

    fn cannot_relocate(&self, location: u32, why: &str) -> ImageError {
        let holder = self.name_at(location);
        fault(
            self.path,
            format!("{holder} holds an address {why}, which the OS cannot relocate"),
        )
    }

    fn name_at(&self, offset: u32) -> String {
        let symbols = self.symbols();
        let mut around = symbols
            .iter()
            .filter(|(at, size, _)| (*at..at + size).contains(&offset));
        around
            .next()
            .map_or(format!("offset {offset:#x}"), |(.., name)| {
                format!("`{:#}`", rustc_demangle::demangle(name))
            })
    }
}

fn is_loaded(section: &ElfSection32<'_, '_, BigEndian>) -> bool {
    section.elf_section_header().sh_flags(BigEndian) & elf::SHF_ALLOC != 0
}

fn fault(elf: &Path, problem: impl ToString) -> ImageError {
    ImageError {
        elf: elf.to_owned(),
        problem: problem.to_string(),
    }
}
