//! Catches GCC reaching into the middle of a long.
//!
//! GCC for m68k Linux believes that a word may lie at any address, so its combine pass turns
//! `(u16)(*p >> 8)` into a read at an odd one. With `-dP` it prints what it knows of each access.
//! Those notes have no promised format, so each run of GCC also compiles [`BAIT`], to prove that
//! they can still be read.

use super::assembly::{self, Goal, Instruction, Routine};

/// Functions in which such a GCC reads a word at offset 1: by its combine pass, and without it.
pub const BAIT: &str = "\
unsigned short __bait_shift(unsigned *p) { return *p >> 8; }
struct __bait { unsigned before : 8, middle : 16, after : 8; };
unsigned short __bait_field(struct __bait *p) { return p->middle; }
";

/// The output of `-dP`, taken apart. The bait is gone from it.
#[derive(Debug, Default)]
pub struct Checked {
    pub assembly: String,
    /// The functions that may have an odd access.
    pub suspects: Vec<String>,
    /// One that surely has.
    pub faulty: Option<String>,
}

/// One function, and what its notes say.
#[derive(Default)]
struct Function<'a> {
    name: &'a str,
    assembly: String,
    has_odd_word: bool,
    /// GCC forgets the offset when it merges two accesses. A jump table's entry never has one.
    unexplained: u32,
}

pub fn check(annotated: &str) -> Result<Checked, String> {
    let (baits, functions): (Vec<_>, Vec<_>) =
        (functions(annotated).into_iter()).partition(|it| it.name.starts_with("__bait"));
    let is_missed = |bait: &Function<'_>| reads_odd_word(&bait.assembly) && !bait.has_odd_word;
    if baits.is_empty() || baits.iter().any(is_missed) {
        return Err(
            "this GCC can read a word at an odd address, which crashes a 68000, and the \
                    linker cannot read its notes (-dP) to tell where: use GCC 12 or 14"
                .into(),
        );
    }
    let mut checked = Checked::default();
    for function in functions {
        checked.assembly += &function.assembly;
        if function.has_odd_word || function.unexplained > 0 {
            checked.suspects.push(function.name.to_owned());
        }
        if function.has_odd_word {
            checked.faulty = Some(function.name.to_owned());
        }
    }
    Ok(checked)
}

fn functions(annotated: &str) -> Vec<Function<'_>> {
    let mut functions = Vec::new();
    for line in annotated.lines() {
        if let Some(declared) = line.strip_suffix(", @function") {
            functions.push(Function {
                name: declared.trim_start_matches("\t.type\t"),
                ..Function::default()
            });
        }
        let Some(function) = functions.last_mut() else {
            continue;
        };
        if line.starts_with('|') {
            for offset in unaligned_words(line) {
                function.has_odd_word |= offset.is_some_and(|offset| offset % 2 != 0);
                function.unexplained += u32::from(offset.is_none());
            }
            continue;
        }
        if line.starts_with("\tjmp %pc@") {
            function.unexplained = function.unexplained.saturating_sub(1);
        }
        // An instruction ends in a comment that gives its cost.
        let code = line.rsplit_once("\t| ").filter(|_| line.contains("\t[c="));
        function.assembly += code.map_or(line, |(code, _)| code);
        function.assembly.push('\n');
    }
    functions
}

/// The offset, if any, in each `[.. OBJECT+1 S2 A8]`: 2 bytes, aligned to only 8 bits.
fn unaligned_words(rtl: &str) -> impl Iterator<Item = Option<i32>> {
    let offset = |(at, _)| rtl[..at].rsplit_once('+')?.1.parse().ok();
    rtl.match_indices(" S2 A8]").map(offset)
}

/// Judges a bait by its instructions alone, which can be done since its pointer is even.
fn reads_odd_word(bait: &str) -> bool {
    let routines = assembly::parse(bait, Goal::Size);
    (routines.iter().flat_map(Routine::instructions)).any(Instruction::has_word_at_odd_offset)
}

#[cfg(test)]
mod tests {
    use super::check;

    const ODD_NOTE: &str = "|(mem:HI (reg) [0 MEM[(u32 *)p]+1 S2 A8])";

    fn function(name: &str, body: &str) -> String {
        format!("\t.type\t{name}, @function\n{body}\n\t.size\t{name}, .-{name}\n")
    }

    fn is_suspect(body: &str) -> bool {
        let bait = function("__bait", &format!("{ODD_NOTE}\n\tmove.w 1(%a0),%d0"));
        let checked = check(&(bait + &function("f", body))).unwrap();
        assert!(!checked.assembly.contains("bait"));
        checked.suspects == ["f"]
    }

    #[test]
    fn a_word_is_suspect_unless_its_offset_is_even_or_it_is_a_table_entry() {
        let (unknown, table) = ("|(mem:HI (reg) [0  S2 A8])", "\tjmp %pc@(2,%d0:w)");
        assert!(is_suspect(ODD_NOTE));
        assert!(!is_suspect(
            "|(mem:HI (reg) [0 MEM[(u16 *)&s + 4B]+0 S2 A8])"
        ));
        assert!(is_suspect(unknown));
        assert!(!is_suspect(&format!("{unknown}\n{table}")));
        assert!(is_suspect(&format!("{unknown}\n{table}\n{unknown}")));
    }

    #[test]
    fn notes_in_another_format_are_refused_unless_gcc_keeps_words_even() {
        let outcome = |note: &str, code| check(&function("__bait", &format!("{note}\n\t{code}")));
        for note in ["", &ODD_NOTE.replace("S2 A8", "size=2 align=8")] {
            let error = outcome(note, "move.w 1(%a0),%d0").unwrap_err();
            assert!(error.contains("cannot read its notes"), "{error}");
            assert!(outcome(note, "move.b 1(%a0),%d0").is_ok());
        }
        assert!(check("").is_err());
    }
}
