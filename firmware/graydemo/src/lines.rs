//! Joins names into one text as the demo is compiled. A table of them would take 12 bytes a name.

/// The constant text that has `$list[i].$name` on its line `i`, or else `$list[i]`.
macro_rules! lines {
    ($list:expr $(, $name:ident)?) => {{
        const NAMES: [&str; $list.len()] = {
            let (mut names, mut index) = ([""; $list.len()], 0);
            while index < names.len() {
                names[index] = $list[index]$(.$name)?;
                index += 1;
            }
            names
        };
        const BYTES: [u8; $crate::lines::length(&NAMES)] = $crate::lines::join(&NAMES);
        match str::from_utf8(&BYTES) {
            Ok(text) => text,
            Err(_) => panic!("whole strings and line ends make a string"),
        }
    }};
}
pub(crate) use lines;

pub const fn length(names: &[&str]) -> usize {
    match names {
        [] => 0,
        [last] => last.len(),
        [first, rest @ ..] => first.len() + 1 + length(rest),
    }
}

pub const fn join<const LENGTH: usize>(mut names: &[&str]) -> [u8; LENGTH] {
    let (mut text, mut start) = ([b'\n'; LENGTH], 0);
    while let [name, rest @ ..] = names {
        let (place, _) = text.split_at_mut(start).1.split_at_mut(name.len());
        place.copy_from_slice(name.as_bytes());
        (names, start) = (rest, start + name.len() + 1);
    }
    text
}
