//! Catches GCC reaching into the middle of a long.
//!
//! GCC for m68k Linux believes that a word may lie at any address, so its combine pass turns
//! `(u16)(*p >> 8)` into a read at an odd one. With `-dP` it prints what it knows of each access.

/// The output of `-dP`, taken apart.
#[derive(Default)]
pub struct Checked<'a> {
    pub assembly: String,
    /// The functions that may have an odd access.
    pub suspects: Vec<&'a str>,
    /// One that surely has.
    pub faulty: Option<&'a str>,
}

pub fn check(annotated: &str) -> Checked<'_> {
    let (mut checked, mut function) = (Checked::default(), "");
    // GCC forgets the offset when it merges two accesses. A jump table's entry never has one.
    let mut unexplained = 0;
    for line in annotated.lines() {
        if line.starts_with('|') {
            for offset in unaligned_words(line) {
                match offset {
                    Some(offset) if offset % 2 == 0 => {}
                    Some(_) => checked.faulty = Some(function),
                    None => unexplained += 1,
                }
            }
            continue;
        }
        if let Some(declared) = line.strip_suffix(", @function") {
            (function, unexplained) = (declared.trim_start_matches("\t.type\t"), 0);
        } else if line.starts_with("\tjmp %pc@") {
            unexplained = (unexplained - 1).max(0);
        } else if line.starts_with("\t.size")
            && (unexplained > 0 || checked.faulty == Some(function))
        {
            checked.suspects.push(function);
        }
        // An instruction ends in a comment that gives its cost.
        let code = line.rsplit_once("\t| ").filter(|_| line.contains("\t[c="));
        checked.assembly += code.map_or(line, |(code, _)| code);
        checked.assembly.push('\n');
    }
    checked
}

/// The offset, if any, in each `[.. OBJECT+1 S2 A8]`: 2 bytes, aligned to only 8 bits.
fn unaligned_words(rtl: &str) -> impl Iterator<Item = Option<i32>> {
    let offset = |(at, _)| rtl[..at].rsplit_once('+')?.1.parse().ok();
    rtl.match_indices(" S2 A8]").map(offset)
}

#[cfg(test)]
mod tests {
    use super::check;

    fn is_suspect(body: &str) -> bool {
        let text = format!("\t.type\tf, @function\n{body}\n\t.size\tf, .-f\n");
        check(&text).suspects == ["f"]
    }

    #[test]
    fn a_word_is_suspect_unless_its_offset_is_even_or_it_is_a_table_entry() {
        let (unknown, table) = ("|(mem:HI (reg) [0  S2 A8])", "\tjmp %pc@(2,%d0:w)");
        assert!(is_suspect("|(mem:HI (reg) [0 MEM[(u32 *)p]+1 S2 A8])"));
        assert!(!is_suspect(
            "|(mem:HI (reg) [0 MEM[(u16 *)&s + 4B]+0 S2 A8])"
        ));
        assert!(is_suspect(unknown));
        assert!(!is_suspect(&format!("{unknown}\n{table}")));
        assert!(is_suspect(&format!("{unknown}\n{table}\n{unknown}")));
    }
}
