//! The ROM calls that find, add and delete variables.

use ti89_file::Name;

use super::StandIn;
use super::guest::{Guest, Outcome, Reply};
use super::variables::Symbol;
use crate::checks::{Check, Violation};
use crate::os::symbol::{ARCHIVED, Entry, IN_USE, LOCKED, TWIN};

const PROTECTED_ERROR: u16 = 980;
pub(super) const LOOKUP_CYCLES: u32 = 3000;
/// A folder, a backslash and a name.
const LONGEST_PATH: u32 = 17;

impl From<Option<Symbol>> for Reply {
    fn from(symbol: Option<Symbol>) -> Self {
        Self::Long(symbol.map_or(0, |s| u32::from(s.table) << 16 | u32::from(s.offset)))
    }
}

impl StandIn {
    pub(super) fn variable_call(&mut self, guest: &mut Guest) -> Outcome {
        Ok(match guest.name {
            "SymFind" | "SymFindMain" => self.named_symbol(guest)?.into(),
            "SymFindPtr" => {
                let symbol = self.named_symbol(guest)?;
                self.entry_pointer(symbol)
            }
            "DerefSym" => {
                let symbol = self.symbol_argument(guest)?;
                self.entry_pointer(symbol)
            }
            "SymAdd" => self.add(guest)?,
            "SymDel" => match self.named_symbol(guest)? {
                Some(symbol) => {
                    // AMS deletes a variable that is locked or in use, though PedroM does not.
                    let entry = self.entry(&guest.calculator.memory, symbol);
                    if entry.flags & (ARCHIVED | TWIN) != 0 || entry.handle == self.running {
                        return Err(guest.refuse("an archived variable or the running program"));
                    }
                    self.remove(&mut guest.calculator.memory, symbol);
                    true.into()
                }
                None => false.into(),
            },
            _ => Reply::Unknown,
        })
    }

    fn named_symbol(&self, guest: &mut Guest) -> Result<Option<Symbol>, Violation> {
        let name = guest.pointer();
        let path = path(guest, name)?;
        Ok(self.find(&guest.calculator.memory, path))
    }

    pub(super) fn symbol_argument(&self, guest: &mut Guest) -> Result<Option<Symbol>, Violation> {
        let (table, offset) = (guest.word(), guest.word());
        let found = self.symbols(table).find(|symbol| symbol.offset == offset);
        if table != 0 && (found.is_none() || self.contents(table).is_some()) {
            return Err(guest.refuse("an HSym that stands for no variable"));
        }
        Ok(found)
    }

    pub(super) fn entry_pointer(&self, symbol: Option<Symbol>) -> Reply {
        Reply::Pointer(symbol.map_or(0, |symbol| self.entry_address(symbol)))
    }

    fn is_protected(&self, guest: &Guest, symbol: Symbol) -> bool {
        let entry = self.entry(&guest.calculator.memory, symbol);
        entry.flags & (LOCKED | ARCHIVED | IN_USE | TWIN) != 0 || entry.handle == self.running
    }

    fn add(&mut self, guest: &mut Guest) -> Outcome {
        let name = guest.pointer();
        let [folder, name] = path(guest, name)?;
        let Some(table) = self.folder(&guest.calculator.memory, folder) else {
            let message = format!("SymAdd asks whether to create the folder {folder}");
            return Err(Check::Dialog.failed(message));
        };
        if let Some(old) = self.lookup(&guest.calculator.memory, table, name) {
            if self.is_protected(guest, old) {
                return Ok(Reply::Throw(PROTECTED_ERROR));
            }
            self.remove(&mut guest.calculator.memory, old);
        }
        let entry = Entry {
            name,
            flags: 0,
            handle: 0,
        };
        Ok(self
            .insert(&mut guest.calculator.memory, table, entry)
            .into())
    }
}

/// The folder and the name, from a pointer to the zero that ends them.
pub(super) fn path(guest: &mut Guest, end: u32) -> Result<[Name; 2], Violation> {
    guest.cycles += LOOKUP_CYCLES;
    let memory = &guest.calculator.memory;
    let length = (0..=LONGEST_PATH).find(|back| memory.byte(end.wrapping_sub(back + 1)) == 0);
    let Some(length @ 1..) = length.filter(|_| memory.byte(end) == 0) else {
        return Err(guest.refuse("a name pointer that is not at the final zero of 0, name, 0"));
    };
    let text = guest.read(end - length, length)?;
    let mut parts = text
        .rsplitn(2, |&byte| byte == b'\\')
        .map(Name::from_stored);
    let name = parts.next().unwrap_or(Name::MAIN);
    Ok([parts.next().unwrap_or(Name::MAIN), name])
}
