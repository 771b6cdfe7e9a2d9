use std::path::Path;

use ti89_file::{Error, FORMAT_SIZE_LIMIT, Family, Model, Name, Program, Relocation, VariableFile};

use crate::{group, program, single};

#[test]
fn a_program_has_the_documented_bytes() {
    let expected = [
        &b"**TI89**\x01\0main\0\0\0\0"[..],
        &[0; 40],
        b"\x01\0\x52\0\0\0demo\0\0\0\0\x21\0\0\0\x6D\0\0\0\xA5\x5A\0\0\0\0",
        b"\x00\x13\x41\xF9\0\0\0\0\x4E\x75Hi\0\0\0\0\0\x08\0\x02\xF3\xBE\x03",
    ];
    assert_eq!(single().to_bytes(), expected.concat());
    assert_eq!(program().size(), 0x13);
}

#[test]
fn a_group_keeps_its_folders_and_attributes() {
    let read = VariableFile::from_bytes(&group().to_bytes()).unwrap();
    assert_eq!(read, group());
    let (variable, found) = read.program().unwrap();
    assert_eq!(
        (variable.path().as_str(), found),
        ("games\\game", program())
    );
    assert_eq!(
        read.variables[0].data(),
        Some((&b"MAP"[..], &[0, 1, 0][..]))
    );
    assert_eq!(read.variables[1].data(), None);
}

#[test]
fn capitals_comments_an_empty_folder_and_padding_are_accepted() {
    let mut bytes = single().to_bytes();
    bytes[0x0A..0x12].copy_from_slice(b"\0junk   ");
    bytes[0x12..0x3A].fill(0xE9);
    bytes[0x40..0x48].copy_from_slice(b"DeMo\0old");
    bytes.extend([0x1A; 19]);
    assert_eq!(VariableFile::from_bytes(&bytes).unwrap(), single());
}

#[test]
fn the_largest_program_fits_and_one_more_word_does_not() {
    let largest = Program::new(vec![1; FORMAT_SIZE_LIMIT - 3], Vec::new()).unwrap();
    let variable = ti89_file::Variable::from_program(Name::MAIN, Name::MAIN, &largest);
    let bytes = VariableFile::single(Family::Ti89, variable).to_bytes();
    assert_eq!(
        VariableFile::from_bytes(&bytes)
            .unwrap()
            .program()
            .unwrap()
            .1,
        largest
    );
    let larger = Program::new(vec![1; FORMAT_SIZE_LIMIT - 2], Vec::new());
    assert!(matches!(larger, Err(Error::TooLarge(65_517))));
}

#[test]
fn relocations_must_be_even_and_inside_the_image() {
    let accepts = |location| {
        Program::new(
            vec![0; 8],
            vec![Relocation {
                location,
                target: 0,
            }],
        )
        .is_ok()
    };
    assert_eq!(
        [0, 1, 2, 3, 4, 6, 0xFFFE].map(accepts),
        [false, false, true, false, true, false, false]
    );
}

#[test]
fn an_extension_names_its_model_in_either_case() {
    let model = |path| Model::of_path(Path::new(path));
    assert_eq!(model("a b/GAME.89Z"), Some(Model::Ti89));
    assert_eq!(model("all.9xg"), Some(Model::Ti92Plus));
    assert_eq!(model("game.V2z"), Some(Model::Voyage200));
    assert_eq!(model("game.8xp"), None);
}
