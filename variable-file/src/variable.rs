//! One variable of the calculator's file system.

use std::fmt;

use crate::{Error, FORMAT_SIZE_LIMIT, Name, Program};

const DATA_TAG: u8 = 0xF8;

/// A variable's type, as files and link packets give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind(pub u8);

impl Kind {
    /// A string.
    pub const STRING: Self = Self(0x0C);
    /// Custom data.
    pub const DATA: Self = Self(0x1C);
    /// An assembly program.
    pub const PROGRAM: Self = Self(0x21);
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self(0x00) => "an expression",
            Self(0x04) => "a list",
            Self(0x06) => "a matrix",
            Self(0x0A) => "a data table",
            Self(0x0B) => "a text",
            Self::STRING => "a string",
            Self(0x10) => "a picture",
            Self(0x12) => "a TI-BASIC program",
            Self(0x13) => "a TI-BASIC function",
            Self::DATA => "a data variable",
            Self::PROGRAM => "an assembly program",
            Self(other) => return write!(f, "a variable of type {other:#04x}"),
        })
    }
}

/// Where and how the calculator keeps a variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attribute {
    /// In RAM.
    #[default]
    Plain,
    /// In RAM, protected from change.
    Locked,
    /// In flash.
    Archived,
}

/// A named variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// The folder that holds it.
    pub folder: Name,
    /// Its name in that folder.
    pub name: Name,
    /// Its type.
    pub kind: Kind,
    /// Whether it is locked or archived.
    pub attribute: Attribute,
    /// Short enough for the size word.
    pub(crate) body: Vec<u8>,
}

impl Variable {
    /// A plain variable of any type. `body` is what follows the size word, tag included.
    pub fn new(folder: Name, name: Name, kind: Kind, body: Vec<u8>) -> Result<Self, Error> {
        if body.len() > FORMAT_SIZE_LIMIT {
            return Err(Error::TooLarge(body.len()));
        }
        Ok(Self::plain(folder, name, kind, body))
    }

    fn plain(folder: Name, name: Name, kind: Kind, body: Vec<u8>) -> Self {
        Self {
            folder,
            name,
            kind,
            attribute: Attribute::Plain,
            body,
        }
    }

    /// A variable that holds `program`.
    pub fn from_program(folder: Name, name: Name, program: &Program) -> Self {
        Self::plain(folder, name, Kind::PROGRAM, program.to_body())
    }

    /// A custom data variable, which the calculator lists with `label` as its type.
    ///
    /// ```
    /// use ti89_file::{Name, Variable};
    ///
    /// let score = Variable::from_data(Name::MAIN, Name::new("score")?, "SAV", &[1, 2])?;
    /// assert_eq!(score.data(), Some((&b"SAV"[..], &[1, 2][..])));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_data(folder: Name, name: Name, label: &str, payload: &[u8]) -> Result<Self, Error> {
        if !(1..=4).contains(&label.len()) || !label.bytes().all(|c| c.is_ascii_alphanumeric()) {
            return Err(Error::DataType(label.to_owned()));
        }
        let body = [payload, &[0], label.as_bytes(), &[0, DATA_TAG]].concat();
        Self::new(folder, name, Kind::DATA, body)
    }

    /// The bytes after the size word, tag included.
    pub fn body(&self) -> &[u8] {
        &self.body
    }

    /// The length of the [body](Self::body).
    pub fn size(&self) -> usize {
        self.body.len()
    }

    /// The size word and the body, as the variable lies in the calculator's memory.
    pub fn stored(&self) -> Vec<u8> {
        [&(self.body.len() as u16).to_be_bytes(), &self.body[..]].concat()
    }

    /// `folder\name`, for messages.
    pub fn path(&self) -> String {
        format!("{}\\{}", self.folder, self.name)
    }

    /// The program that this variable holds.
    pub fn program(&self) -> Result<Program, Error> {
        if self.kind != Kind::PROGRAM {
            return Err(Error::NotAProgram {
                variable: self.path(),
                kind: self.kind,
            });
        }
        Program::from_body(&self.body)
    }

    /// The label and the payload, if this is a custom data variable.
    pub fn data(&self) -> Option<(&[u8], &[u8])> {
        let labelled = self.body.strip_suffix(&[0, DATA_TAG])?;
        let end = labelled.iter().rposition(|&byte| byte == 0)?;
        Some((&labelled[end + 1..], &labelled[..end]))
    }
}
