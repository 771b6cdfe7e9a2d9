//! Catches GCC reaching into the middle of a long.
//!
//! GCC for m68k Linux believes that a word may lie at any address, so its combine pass turns
//! `(u16)(*p >> 8)` into a read at an odd one. With `-dP` it prints what it knows of each access.

/// Splits the output of `-dP` into plain assembly, and the functions that have an odd access.
pub fn split(annotated: &str) -> (String, Vec<&str>) {
    let (mut assembly, mut faulty, mut function) = (String::new(), Vec::new(), "");
    for line in annotated.lines() {
        if line.starts_with('|') {
            if has_odd_access(line) && faulty.last() != Some(&function) {
                faulty.push(function);
            }
            continue;
        }
        if let Some(declared) = line.strip_suffix(", @function") {
            function = declared.trim_start_matches("\t.type\t");
        }
        // An instruction ends in a comment that gives its cost.
        let code = line.rsplit_once("\t| ").filter(|_| line.contains("\t[c="));
        assembly += code.map_or(line, |(code, _)| code);
        assembly.push('\n');
    }
    (assembly, faulty)
}

/// Looks for `[.. OBJECT+1 S2 A8]`: an offset, a size in bytes and an alignment in bits.
fn has_odd_access(rtl: &str) -> bool {
    rtl.match_indices(" A8]").any(|(at, _)| {
        let offset_and_size = || {
            let (object, size) = rtl[..at].rsplit_once(" S")?;
            let offset: i32 = object.rsplit_once('+')?.1.parse().ok()?;
            Some((offset, size.parse::<u32>().ok()?))
        };
        offset_and_size().is_some_and(|(offset, size)| offset % 2 != 0 && size > 1)
    })
}
