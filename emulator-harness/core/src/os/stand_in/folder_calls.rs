//! The ROM calls that list variables, and those for folders.

use ti89_cpu::Memory;
use ti89_file::Name;

use super::guest::{Guest, Outcome, Reply};
use super::variable_calls::{LOOKUP_CYCLES, path};
use super::variables::Symbol;
use super::{FOUND_FOLDER, StandIn};
use crate::checks::Violation;

const FIND_IN_ONE_FOLDER: u16 = 0x01;
const FIND_RECURSIVELY: u16 = 0x02;
const FIND_FOLDER_TOO: u16 = 0x10;

const LOCK_FOLDER: u16 = 0x01;
const ALL_FOLDERS: u16 = 0x80;

const IS_MAIN_FOLDER: u16 = 2;
const IS_FOLDER: u16 = 3;
const NO_SUCH_FOLDER: u16 = 4;

/// What `SymFindFirst` found, each with its folder's name, and how far the program has come.
#[derive(Default)]
pub(super) struct Search {
    found: Vec<(Name, Symbol)>,
    at: usize,
}

impl StandIn {
    pub(super) fn folder_call(&mut self, guest: &mut Guest) -> Outcome {
        Ok(match guest.name {
            "SymFindFirst" => {
                let found = self.matches(guest)?;
                self.search = Search { found, at: 0 };
                self.found_entry()
            }
            "SymFindNext" | "SymFindPrev" => {
                let step = if guest.name == "SymFindNext" { 1 } else { -1 };
                self.search.at = self.search.at.wrapping_add_signed(step);
                self.found_entry()
            }
            "SymFindFoldername" => {
                let found = self.search.found.get(self.search.at);
                let name = found.map_or(Name::MAIN, |(folder, _)| *folder);
                (guest.calculator.memory).store(FOUND_FOLDER, &with_zero(name));
                Reply::Pointer(FOUND_FOLDER)
            }
            "FolderGetCur" => {
                let buffer = guest.pointer();
                guest.write(buffer, &with_zero(Name::MAIN));
                Reply::Nothing
            }
            "FolderFind" => {
                let name = folder_argument(guest)?;
                Reply::Word(match self.folder(&guest.calculator.memory, name) {
                    None => NO_SUCH_FOLDER,
                    Some(_) if name == Name::MAIN => IS_MAIN_FOLDER,
                    Some(_) => IS_FOLDER,
                })
            }
            "FolderAdd" => {
                let name = folder_argument(guest)?;
                let memory = &mut guest.calculator.memory;
                Reply::Word(match self.folder(memory, name) {
                    None => self.add_folder(memory, name).unwrap_or(0),
                    Some(_) => 0,
                })
            }
            "FolderOp" => self.lock_folders(guest)?.into(),
            _ => Reply::Unknown,
        })
    }

    fn matches(&self, guest: &mut Guest) -> Result<Vec<(Name, Symbol)>, Violation> {
        let (name, flags) = (guest.pointer(), guest.word());
        guest.cycles += LOOKUP_CYCLES;
        let only = match flags & FIND_IN_ONE_FOLDER {
            0 => None,
            _ => Some(path(guest, name)?[1]),
        };
        let mut found = Vec::new();
        for folder in self.symbols(self.home) {
            let entry = self.entry(&guest.calculator.memory, folder);
            if only.is_some_and(|name| name != entry.name) {
                continue;
            }
            if only.is_none() || flags & FIND_FOLDER_TOO != 0 {
                found.push((entry.name, folder));
            }
            // AMS keeps the folder's name only in a search of them all.
            let name = if only.is_none() {
                entry.name
            } else {
                Name::MAIN
            };
            if flags & (FIND_IN_ONE_FOLDER | FIND_RECURSIVELY) != 0 {
                found.extend(self.symbols(entry.handle).map(|symbol| (name, symbol)));
            }
        }
        Ok(found)
    }

    fn found_entry(&self) -> Reply {
        let found = self.search.found.get(self.search.at);
        self.entry_pointer(found.map(|(_, symbol)| *symbol))
    }

    fn lock_folders(&mut self, guest: &mut Guest) -> Result<bool, Violation> {
        let (name, flags) = (guest.pointer(), guest.word());
        let tables = match flags & ALL_FOLDERS {
            0 => {
                let [_, name] = path(guest, name)?;
                Vec::from_iter(self.folder(&guest.calculator.memory, name))
            }
            _ => self.all_tables(&guest.calculator.memory),
        };
        for table in &tables {
            let block = self.heap.blocks.entry(*table);
            block.and_modify(|block| block.locked = flags & LOCK_FOLDER != 0);
        }
        Ok(!tables.is_empty())
    }

    fn all_tables(&self, memory: &Memory) -> Vec<u16> {
        let folders = self
            .symbols(self.home)
            .map(|folder| self.entry(memory, folder).handle);
        folders.chain([self.home]).collect()
    }
}

fn folder_argument(guest: &mut Guest) -> Result<Name, Violation> {
    let name = guest.pointer();
    Ok(path(guest, name)?[1])
}

fn with_zero(name: Name) -> Vec<u8> {
    [name.as_bytes(), &[0]].concat()
}
