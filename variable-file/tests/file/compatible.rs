use std::io::Write;

use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};
use ti89_file::{FileError, VariableFile};

use crate::{group, single};

#[test]
fn the_signature_of_any_68000_calculator_is_taken() {
    for signature in [b"**TI92P*", b"**V200**", b"**TI92**", b"**ti89**"] {
        let bytes = [signature, &group().to_bytes()[8..]].concat();
        let file = VariableFile::from_bytes(&bytes).unwrap();
        assert_eq!(file.variables, group().variables);
    }
}

fn backup(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in members {
        let file = archive
            .new_file(*name)
            .compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(bytes).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

fn open(bytes: &[u8]) -> Result<VariableFile, FileError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    VariableFile::open(&file)
}

#[test]
fn a_backup_gives_its_variables_and_passes_over_the_rest() {
    let bytes = backup(&[
        ("CellSheet.89k", b"**TIFL**and so on"),
        ("main.démo.89z", &single().to_bytes()),
        ("empty", b""),
        ("games/all.9xg", &group().to_bytes()),
    ]);
    let wanted = [single().variables, group().variables].concat();
    assert_eq!(open(&bytes).unwrap().variables, wanted);
    for length in (4..bytes.len()).step_by(7) {
        assert!(open(&bytes[..length]).is_err(), "at {length}");
    }
}

#[test]
fn a_bad_backup_is_explained() {
    let cut = &single().to_bytes()[..70];
    for (members, cause) in [
        (("hi.89z", cut), "\"hi.89z\": the file is cut off"),
        (("notes.txt", b"no variable here"), "holds no variable"),
        (("a.8xn", b"**TI83F* and so on"), "TI-84 Plus"),
        (("zeros", &vec![0; 9 << 20]), "larger than any"),
    ] {
        let message = open(&backup(&[members])).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
