//! The file on a PC that wraps one variable or a group of them.

use crate::{Attribute, Error, Family, Kind, Name, Program, Variable};

const FOLDER_AT: usize = 0x0A;
const COMMENT_BYTES: usize = 40;
const COUNT_AT: usize = 0x3A;
const TABLE_AT: usize = 0x3C;
const ENTRY_BYTES: usize = 16;
/// The file's length and a marker follow the table.
const TABLE_END_BYTES: usize = 6;
/// Four zeros and the size word lead each body, and the checksum follows it.
const FRAMING_BYTES: usize = 8;
const FOLDER_ENTRY: Kind = Kind(0x1F);
/// Twice the largest flash.
pub(crate) const MAX_FILE_BYTES: usize = 8 << 20;

/// The contents of a single-variable file or a group file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableFile {
    /// The calculators that its signature names. Any of the others takes it too.
    pub family: Family,
    /// The variables, in the file's order.
    pub variables: Vec<Variable>,
}

impl VariableFile {
    /// A file of one variable.
    pub fn single(family: Family, variable: Variable) -> Self {
        Self {
            family,
            variables: vec![variable],
        }
    }

    /// Reads a file's bytes and checks every variable's checksum.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let family = Family::of_file(bytes)?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Error::Huge);
        }
        let count = usize::from(u16::from_le_bytes(array(bytes, COUNT_AT)?));
        let table = slice(bytes, TABLE_AT, count * ENTRY_BYTES + TABLE_END_BYTES)?;

        let mut folder = folder_name(&array::<8>(bytes, FOLDER_AT)?);
        let mut unclaimed = bytes.len();
        let mut variables = Vec::new();
        for entry in table.chunks_exact(ENTRY_BYTES) {
            let (name, kind) = (&entry[4..12], Kind(entry[12]));
            if kind == FOLDER_ENTRY {
                folder = folder_name(name);
                continue;
            }
            if name[0] == 0 {
                return Err(Error::Table("a variable has no name"));
            }
            let offset = u32::from_le_bytes(array(entry, 0)?) as usize;
            if offset < TABLE_AT + table.len() {
                return Err(Error::Table("a variable's data lies inside the header"));
            }
            let size_at = offset.saturating_add(4);
            let size = usize::from(u16::from_be_bytes(array(bytes, size_at)?));
            let stored = u16::from_le_bytes(array(bytes, size_at + 2 + size)?);
            let data = slice(bytes, size_at, 2 + size)?;
            // Entries that shared their data would let a small file claim gigabytes.
            unclaimed = (unclaimed.checked_sub(size)).ok_or(Error::Table("variables overlap"))?;

            let variable = Variable {
                folder,
                name: Name::from_stored(name),
                kind,
                attribute: match entry[13] {
                    1 => Attribute::Locked,
                    2 | 3 => Attribute::Archived,
                    _ => Attribute::Plain,
                },
                body: data[2..].to_vec(),
            };
            let computed = checksum(data);
            if stored != computed {
                return Err(Error::Checksum {
                    variable: variable.path(),
                    stored,
                    computed,
                });
            }
            variables.push(variable);
        }
        if variables.is_empty() {
            return Err(Error::NoVariable);
        }
        Ok(Self { family, variables })
    }

    /// The file's bytes: a group file if it has several variables.
    pub fn to_bytes(&self) -> Vec<u8> {
        let is_group = self.variables.len() > 1;
        let folders: Vec<_> = self
            .variables
            .chunk_by(|a, b| a.folder == b.folder)
            .collect();
        let count = self.variables.len() + if is_group { folders.len() } else { 0 };
        let first_folder = self.variables.first().map_or(Name::MAIN, |v| v.folder);

        let mut bytes = self.family.signature().to_vec();
        bytes.extend([1, 0]);
        bytes.extend(first_folder.padded());
        // Some link programs are said to fail on comments.
        bytes.extend([0; COMMENT_BYTES]);
        bytes.extend((count as u16).to_le_bytes());

        let mut offset = TABLE_AT + count * ENTRY_BYTES + TABLE_END_BYTES;
        let mut entry = |offset: usize, name: Name, kind: Kind, attribute: u8, members: usize| {
            bytes.extend((offset as u32).to_le_bytes());
            bytes.extend(name.padded());
            bytes.extend([kind.0, attribute]);
            bytes.extend((members as u16).to_le_bytes());
        };
        for members in folders {
            if is_group {
                entry(offset, members[0].folder, FOLDER_ENTRY, 0, members.len());
            }
            for variable in members {
                let attribute = match variable.attribute {
                    Attribute::Plain => 0,
                    Attribute::Locked => 1,
                    Attribute::Archived => 3,
                };
                entry(offset, variable.name, variable.kind, attribute, 0);
                offset += FRAMING_BYTES + variable.size();
            }
        }
        bytes.extend((offset as u32).to_le_bytes());
        bytes.extend([0xA5, 0x5A]);

        for variable in &self.variables {
            let data = variable.stored();
            bytes.extend([0; 4]);
            bytes.extend(&data);
            bytes.extend(checksum(&data).to_le_bytes());
        }
        bytes
    }

    /// Removes what would replace the code or the archived data of `program`. A backup that is
    /// loaded as a save may hold those of another build.
    pub fn drop_builds_of(&mut self, program: &Self) {
        let fixed = (program.variables.iter())
            .filter(|it| it.kind == Kind::PROGRAM || it.attribute == Attribute::Archived);
        (self.variables).retain(|saved| !fixed.clone().any(|it| it.has_path_of(saved)));
    }

    /// The file's first assembly program, and the variable that holds it.
    pub fn program(&self) -> Result<(&Variable, Program), Error> {
        let program = self.variables.iter().find(|v| v.kind == Kind::PROGRAM);
        let variable = program
            .or(self.variables.first())
            .ok_or(Error::NoVariable)?;
        Ok((variable, variable.program()?))
    }
}

fn folder_name(stored: &[u8]) -> Name {
    match stored {
        [0, ..] => Name::MAIN,
        _ => Name::from_stored(stored),
    }
}

fn checksum(data: &[u8]) -> u16 {
    data.iter()
        .fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

fn slice(bytes: &[u8], at: usize, length: usize) -> Result<&[u8], Error> {
    let needed = at.saturating_add(length);
    bytes.get(at..needed).ok_or(Error::CutOff {
        length: bytes.len(),
        needed,
    })
}

fn array<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], Error> {
    let bytes = slice(bytes, at, N)?;
    Ok(std::array::from_fn(|index| bytes[index]))
}
