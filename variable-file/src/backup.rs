//! `.tig` backups, which are ZIP archives of variable files and flash applications.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use crate::container::MAX_FILE_BYTES;
use crate::{Error, VariableFile};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

impl VariableFile {
    /// Is like [`Self::from_bytes`], but also takes a `.tig` backup, and gives all its variables.
    pub fn from_file_or_backup(bytes: &[u8]) -> Result<Self, Error> {
        match bytes.starts_with(ZIP_SIGNATURE) {
            true if bytes.len() <= MAX_FILE_BYTES => read_backup(bytes),
            true => Err(Error::Huge),
            false => Self::from_bytes(bytes),
        }
    }
}

/// Every variable of the archive. Applications, and files of other kinds, are passed over.
fn read_backup(bytes: &[u8]) -> Result<VariableFile, Error> {
    let members = unpack(bytes).map_err(|cause| Error::Backup(cause.to_string()))?;
    let (mut files, mut lack) = (Vec::new(), Error::NoVariable);
    for (name, bytes) in members.into_iter().filter(|(_, bytes)| bytes.len() >= 8) {
        match VariableFile::from_bytes(&bytes) {
            Ok(file) => files.push(file),
            Err(Error::Signature | Error::OtherFormat(_)) => {}
            Err(other @ Error::OtherCalculator(_)) => lack = other,
            Err(cause) => return Err(Error::Backup(format!("{name:?}: {cause}"))),
        }
    }
    Ok(VariableFile {
        family: files.first().ok_or(lack)?.family,
        variables: files.into_iter().flat_map(|it| it.variables).collect(),
    })
}

/// A file's name and contents.
type Member = (String, Vec<u8>);

fn unpack(bytes: &[u8]) -> Result<Vec<Member>, Box<dyn std::error::Error>> {
    let archive = ZipArchive::from_slice(bytes)?;
    let (mut members, mut room) = (Vec::new(), MAX_FILE_BYTES);
    let mut headers = archive.entries();
    while let Some(header) = headers.next_entry()? {
        let entry = archive.get_entry(header.wayfinder())?;
        let reader: Box<dyn Read> = match header.compression_method() {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            other => return Err(format!("it is compressed with {other:?}").into()),
        };
        let mut contents = Vec::new();
        let mut reader = entry.verifying_reader(reader).take(room as u64 + 1);
        let length = reader.read_to_end(&mut contents)?;
        room = room.checked_sub(length).ok_or(Error::Huge)?;
        let name = String::from_utf8_lossy(header.file_path().as_ref()).into();
        members.push((name, contents));
    }
    Ok(members)
}
