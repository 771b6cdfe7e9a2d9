//! Variables that players add, such as level packs, read where they lie.

use core::{ffi::c_char, fmt, marker::PhantomData, ops::Deref, ptr};

use tigcc_sys::{self as os};

use super::{
    archive,
    error::Error,
    format::Kind,
    locks::Lock,
    table::{self, NAME_BYTES},
};
use crate::{
    Calculator,
    heap::{Buffer, OutOfMemory, Zeroable},
    runtime::{own_variable, with_os},
};

/// All the files of one kind, in any folder, archived or not.
///
/// ```no_run
/// use ti89::storage::{Error, Files};
///
/// const LEVELS: Files = Files::of_kind("LVL");
///
/// fn count_walls(calc: &ti89::Calculator) -> Result<usize, Error> {
///     let mut walls = 0;
///     for entry in LEVELS.list(calc)?.iter() {
///         let level = LEVELS.open_entry(calc, entry)?;
///         walls += level.iter().filter(|&&byte| byte == b'#').count();
///     }
///     Ok(walls)
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub struct Files(Kind);

/// A file in a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    folder: Name,
    name: Name,
    length: u16,
}

// SAFETY: it is all integers, and empty names are valid.
unsafe impl Zeroable for Entry {}

/// An open file's bytes, which start at an even address. They are the player's, so check them.
///
/// One in RAM is locked until this is dropped. One in the archive keeps that from being tidied,
/// which [saving](super::Variable::save) may need.
pub struct File {
    bytes: *const [u8],
    lock: *const Lock,
    is_archived: bool,
    main_context: PhantomData<Calculator>,
}

/// The OS's letters, padded with zeros, and the same with `?` for each that is not ASCII.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Name {
    stored: [u8; NAME_BYTES],
    shown: [u8; NAME_BYTES],
    length: u8,
}

impl Name {
    /// # Safety
    /// `letters` ends at a zero, or after eight.
    #[inline(never)]
    unsafe fn read(letters: *const c_char) -> Self {
        let mut name = Self {
            stored: [0; _],
            shown: [0; _],
            length: 0,
        };
        for (index, (stored, shown)) in name.stored.iter_mut().zip(&mut name.shown).enumerate() {
            // SAFETY: none before this one was a zero.
            *stored = match unsafe { letters.add(index).read() } as u8 {
                0 => break,
                letter => letter,
            };
            *shown = if stored.is_ascii() { *stored } else { b'?' };
            name.length += 1;
        }
        name
    }

    fn as_str(&self) -> &str {
        let letters = self.shown.get(..self.length.into()).unwrap_or_default();
        // SAFETY: `read` has left only ASCII there.
        unsafe { str::from_utf8_unchecked(letters) }
    }
}

impl Entry {
    /// The variable's name, with `?` for any letter that is not ASCII.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// Its folder's name, likewise.
    pub fn folder(&self) -> &str {
        self.folder.as_str()
    }

    /// How many bytes it has.
    pub fn length(&self) -> usize {
        self.length.into()
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}\\{}", self.folder(), self.name())
    }
}

impl defmt::Format for Entry {
    fn format(&self, formatter: defmt::Formatter) {
        defmt::write!(formatter, "{=str}\\{=str}", self.folder(), self.name());
    }
}

impl Files {
    /// `kind` is what VAR-LINK shows for them.
    ///
    /// # Panics
    /// Unless it is one to four capitals or digits. In a `const` that is an error at compile time.
    pub const fn of_kind(kind: &str) -> Self {
        Self(Kind::new(kind))
    }

    /// Every file of this kind, in VAR-LINK's order: by folder, and then by name.
    pub fn list(&self, calc: &Calculator) -> Result<Buffer<[Entry]>, OutOfMemory> {
        let mut count = 0;
        self.walk(calc, &mut |_| count += 1);
        let mut list = Buffer::<[Entry]>::zeroed_slice(calc, count)?;
        let mut places = list.iter_mut();
        self.walk(calc, &mut |entry| {
            if let Some(place) = places.next() {
                *place = *entry;
            }
        });
        Ok(list)
    }

    /// Opens the file `folder\name`. For a bare `name` the program's folder comes first, and then
    /// any other. It is [`Missing`](Error::Missing) unless it is of this kind.
    pub fn open(&self, calc: &Calculator, name: &str) -> Result<File, Error> {
        // SAFETY: the token shows that this is the main context, and the OS gives a name.
        let own_folder = with_os(|| unsafe { Name::read(own_variable::folder()) });
        self.open_best(calc, &|entry| {
            let in_folder = name
                .strip_prefix(entry.folder())
                .and_then(|rest| rest.strip_prefix('\\'));
            match in_folder.unwrap_or(name) == entry.name() {
                true => 1 + u8::from(entry.folder == own_folder),
                false => 0,
            }
        })
    }

    /// Opens a file of the [`list`](Self::list).
    pub fn open_entry(&self, _calc: &Calculator, entry: &Entry) -> Result<File, Error> {
        // SAFETY: the token shows that this is the main context. Both names are padded or full.
        with_os(|| unsafe {
            let lock = Lock::new()?;
            // From here on, dropping the file frees the lock.
            let mut file = File {
                bytes: &[],
                lock,
                is_archived: false,
                main_context: PhantomData,
            };
            let [folder, name] =
                [&entry.folder, &entry.name].map(|name| name.stored.as_ptr().cast());
            let found = table::find(table::path(&mut table::PathRoom::uninit(), folder, name));
            let found = found.ok_or(Error::Missing)?;
            file.bytes = self.0.strip(table::contents(found)).ok_or(Error::Foreign)?;
            file.is_archived = found.flags & os::SF_ARCHIVED != 0;
            match file.is_archived {
                true => archive::count_readers(1),
                false => lock.hold(found.handle),
            }
            Ok(file)
        })
    }

    /// Opens the first of the files that score highest, and above 0.
    fn open_best(&self, calc: &Calculator, score: &dyn Fn(&Entry) -> u8) -> Result<File, Error> {
        let (mut best, mut best_score) = (Entry::zeroed(), 0);
        self.walk(calc, &mut |entry| {
            if score(entry) > best_score {
                (best, best_score) = (*entry, score(entry));
            }
        });
        match best_score {
            0 => Err(Error::Missing),
            _ => self.open_entry(calc, &best),
        }
    }

    /// `visit` must not allocate, nor run any of the program's code.
    #[inline(never)]
    fn walk(&self, _: &Calculator, visit: &mut dyn FnMut(&Entry)) {
        // SAFETY: the token shows that this is the main context. With no allocation, the entries and
        // their contents stay where they are.
        with_os(|| unsafe {
            let mut next = os::SymFindFirst(ptr::null(), os::FO_RECURSE);
            while let Some(found) = next.as_ref() {
                if found.flags & os::SF_FOLDER == 0
                    && let Some(bytes) = self.0.strip(table::contents(found))
                {
                    let entry = Entry {
                        folder: Name::read(os::SymFindFolderName()),
                        name: Name::read(found.name.as_ptr().cast()),
                        length: bytes.len() as u16,
                    };
                    visit(&entry);
                }
                next = os::SymFindNext();
            }
        });
    }
}

impl File {
    /// Keeps the file open until the program ends, for a state that borrows nothing.
    pub fn leak(self) -> &'static [u8] {
        // SAFETY: its hold on the variable is now given up only at the exit.
        unsafe { &*core::mem::ManuallyDrop::new(self).bytes }
    }
}

impl Deref for File {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: the variable is locked or the archive held still, and saving leaves both alone.
        unsafe { &*self.bytes }
    }
}

impl fmt::Debug for File {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "File of {} bytes", self.len())
    }
}

impl Drop for File {
    #[inline(never)]
    fn drop(&mut self) {
        if self.is_archived {
            archive::count_readers(-1);
        }
        // SAFETY: a file is not `Send`, so this is the main context. Its bytes are borrowed no more.
        with_os(|| unsafe { Lock::free(self.lock) });
    }
}
