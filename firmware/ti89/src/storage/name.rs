//! The names that a variable may have. `SymAdd` checks none of this.

/// A copy of `ti89-file`'s list, which a game cannot depend on. A test keeps the two equal.
const RESERVED: &[u8] = include_bytes!("reserved.txt");
/// Each of these, followed by a number from 1 to 99, is a graph function or a data column.
const NUMBERED: &[u8] = b"c r u ui xt y yi yt z\n";

pub(super) const fn is_name(name: &[u8]) -> bool {
    let [b'a'..=b'z', rest @ ..] = name else {
        return false;
    };
    let mut rest = rest;
    while let [b'a'..=b'z' | b'0'..=b'9' | b'_', tail @ ..] = rest {
        rest = tail;
    }
    rest.is_empty() && name.len() <= 8
}

pub(super) const fn is_reserved(name: &[u8]) -> bool {
    match name {
        [stem @ .., b'1'..=b'9', b'0'..=b'9'] | [stem @ .., b'1'..=b'9']
            if has_word(NUMBERED, stem) =>
        {
            true
        }
        _ => has_word(RESERVED, name),
    }
}

/// A space or a line end follows each word of `list`.
const fn has_word(mut list: &[u8], word: &[u8]) -> bool {
    let mut length = 0;
    while length < list.len() {
        if list[length].is_ascii_whitespace() {
            if length > 0 && list.split_at(length).0.eq_ignore_ascii_case(word) {
                return true;
            }
            (list, length) = (list.split_at(length + 1).1, 0);
        } else {
            length += 1;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_of_the_os_are_reserved() {
        for name in ["abs", "xmin", "zzscl", "y1", "c10", "yt99", "ui21"] {
            assert!(is_reserved(name.as_bytes()), "{name}");
        }
        for name in ["ab", "xmins", "y", "y0", "y100", "a1", "graycfg"] {
            assert!(!is_reserved(name.as_bytes()), "{name}");
        }
    }

    #[test]
    fn names_follow_the_calculators_rule() {
        for bad in ["", "1up", "_a", "Snake", "a b", "a\\b", "ninechars", "é"] {
            assert!(!is_name(bad.as_bytes()), "{bad}");
        }
    }
}
