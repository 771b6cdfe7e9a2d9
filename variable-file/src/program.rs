//! Machine code and its relocation table.

use crate::{Error, FORMAT_SIZE_LIMIT};

const TAG: u8 = 0xF3;
/// The offset and the signature of a kernel-format program, library and pack archive.
const KERNEL_SIGNATURES: [(usize, &[u8]); 3] = [(4, b"68kP"), (4, b"68kL"), (2, b"68cA")];

/// A long word of the image that the OS overwrites with an address before each run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Relocation {
    /// The offset of the long word in the image.
    pub location: u16,
    /// The offset from the image's start that it must point at.
    pub target: u16,
}

/// An assembly program: an image that starts at its first byte, and valid relocations into it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    image: Vec<u8>,
    relocations: Vec<Relocation>,
}

impl Program {
    /// Checks the relocations and the size, and pads the image to an even length.
    pub fn new(mut image: Vec<u8>, relocations: Vec<Relocation>) -> Result<Self, Error> {
        image.resize(image.len().next_multiple_of(2), 0);
        let size = Self::size_of(image.len(), relocations.len());
        if size > FORMAT_SIZE_LIMIT {
            return Err(Error::TooLarge(size));
        }
        Self::checked(image, relocations)
    }

    fn checked(image: Vec<u8>, relocations: Vec<Relocation>) -> Result<Self, Error> {
        if image.is_empty() {
            return Err(Error::NoCode);
        }
        for &Relocation { location, .. } in &relocations {
            let reason = if location == 0 {
                "offset 0 marks the table's end"
            } else if location % 2 != 0 {
                "the offset is odd"
            } else if usize::from(location) + 4 > image.len() {
                "it lies outside the image"
            } else {
                continue;
            };
            return Err(Error::Relocation { location, reason });
        }
        Ok(Self { image, relocations })
    }

    /// Reads a variable's body, walking the table down from the tag as the OS does.
    pub fn from_body(body: &[u8]) -> Result<Self, Error> {
        let Some((&TAG, mut rest)) = body.split_last() else {
            return Err(Error::Tag);
        };
        let is_signed = |&(at, signature): &(usize, &[u8])| body.get(at..at + 4) == Some(signature);
        if KERNEL_SIGNATURES.iter().any(is_signed) {
            return Err(Error::KernelFormat);
        }
        let mut pop_word = || {
            let (front, word) = rest.split_last_chunk().ok_or(Error::UnendedRelocations)?;
            rest = front;
            Ok::<_, Error>(u16::from_be_bytes(*word))
        };
        let mut relocations = Vec::new();
        while let location @ 1.. = pop_word()? {
            let target = pop_word()?;
            relocations.push(Relocation { location, target });
        }
        relocations.reverse();
        Self::checked(rest.to_vec(), relocations)
    }

    /// The variable's body: the image, the relocation table and the tag.
    pub fn to_body(&self) -> Vec<u8> {
        let mut body = self.image.clone();
        body.extend([0, 0]);
        for relocation in &self.relocations {
            body.extend(relocation.target.to_be_bytes());
            body.extend(relocation.location.to_be_bytes());
        }
        body.push(TAG);
        body
    }

    /// The code and data, not yet relocated.
    pub fn image(&self) -> &[u8] {
        &self.image
    }

    /// The relocations, in the order of rising addresses in the table.
    pub fn relocations(&self) -> &[Relocation] {
        &self.relocations
    }

    /// The variable size, which the OS compares with its limit.
    pub fn size(&self) -> usize {
        Self::size_of(self.image.len(), self.relocations.len())
    }

    /// The variable size of a program with so many bytes of image and so many relocations.
    pub const fn size_of(image_bytes: usize, relocations: usize) -> usize {
        image_bytes + 2 + 4 * relocations + 1
    }

    /// The image as the OS patches it when its first byte lies at `base`.
    ///
    /// ```
    /// use ti89_file::{Program, Relocation};
    ///
    /// let jump = vec![0x4E, 0xF9, 0, 0, 0, 0];
    /// let program = Program::new(jump, vec![Relocation { location: 2, target: 6 }])?;
    /// assert_eq!(program.relocated(0x8000), [0x4E, 0xF9, 0, 0, 0x80, 0x06]);
    /// # Ok::<(), ti89_file::Error>(())
    /// ```
    pub fn relocated(&self, base: u32) -> Vec<u8> {
        let mut image = self.image.clone();
        for relocation in self.relocations.iter().rev() {
            let address = base.wrapping_add(relocation.target.into());
            image[usize::from(relocation.location)..][..4].copy_from_slice(&address.to_be_bytes());
        }
        image
    }
}
