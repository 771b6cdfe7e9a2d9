//! Finds where the calculator first differs from the PC in each case.

use std::fmt::Write;

use anyhow::{Result, ensure};

use crate::calculator::Run;
use crate::pc::{Case, Expected};

/// Faults in different lines are often different faults, so several are worth showing.
const PLACES_SHOWN: usize = 5;

pub fn compare(expected: &[Case<'_>], run: &Run) -> Result<()> {
    let mut report = String::new();
    // An empty record ends each case, so nothing follows the last one.
    let found: Vec<_> = run.records.split(Vec::is_empty).collect();
    for (case, records) in expected.iter().zip(&found) {
        compare_case(case, records, &mut report)?;
    }
    if found.len() != expected.len() + 1 || !found[expected.len()].is_empty() {
        let ended = found.len() - 1;
        writeln!(
            report,
            "{ended} of {} cases ran to their end",
            expected.len()
        )?;
    }
    if let Some(trouble) = &run.trouble {
        writeln!(report, "{trouble}")?;
    }
    ensure!(report.is_empty(), "\n{}", report.trim_end());
    Ok(())
}

fn compare_case(case: &Case<'_>, records: &[Vec<u8>], report: &mut String) -> Result<()> {
    let mut places = Vec::new();
    // With a value missing or added, all that follow differ too.
    let shown = if records.len() == case.values.len() {
        PLACES_SHOWN
    } else {
        1
    };
    for index in 0..records.len().max(case.values.len()) {
        let found = records.get(index).map(|record| format!("{record:02x?}"));
        let wanted = case.values.get(index);
        if found.as_deref() == wanted.map(|wanted| wanted.bytes) {
            continue;
        }
        let Expected { place, input, .. } =
            wanted.or(case.values.last()).copied().unwrap_or_default();
        if places.len() < shown && !places.contains(&place) {
            places.push(place);
            writeln!(
                report,
                "{}: value {index}, at {place}, for input {input}",
                case.name
            )?;
            writeln!(
                report,
                "    PC:         {}",
                shown_bytes(wanted.map(|wanted| wanted.bytes))
            )?;
            writeln!(report, "    calculator: {}", shown_bytes(found.as_deref()))?;
        }
    }
    Ok(())
}

fn shown_bytes(bytes: Option<&str>) -> String {
    match bytes {
        None => "nothing".into(),
        Some(bytes) if bytes == format!("{:02x?}", b"panic") => "a panic".into(),
        Some(bytes) => bytes.replace(['[', ']', ',', ' '], ""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRANSCRIPT: &str = "case sum\ninput (1, 2)\nat a.rs:7\nvalue [00, 03]\nvalue []\n\
                              case last\nat a.rs:9\nvalue [ff]\nvalue []\n";

    fn verdict(records: &[&[u8]], trouble: Option<&str>) -> Result<(), String> {
        let run = Run {
            records: records.iter().map(|record| record.to_vec()).collect(),
            trouble: trouble.map(String::from),
            cycles: 0,
            timings: Vec::new(),
        };
        compare(&crate::pc::parse(TRANSCRIPT).unwrap(), &run).map_err(|error| error.to_string())
    }

    #[test]
    fn only_the_same_values_and_a_clean_exit_agree() {
        let right: [&[u8]; 4] = [&[0, 3], &[], &[0xFF], &[]];
        assert_eq!(verdict(&right, None), Ok(()));
        assert!(
            verdict(&right, Some("a leak"))
                .unwrap_err()
                .contains("a leak")
        );
        for length in 0..right.len() {
            assert!(verdict(&right[..length], None).is_err());
        }
        assert!(verdict(&[&right[..], &[&[1]]].concat(), None).is_err());
        assert!(verdict(&[&[0, 3], &[0, 3], &[], &[0xFF], &[]], None).is_err());
    }

    #[test]
    fn a_difference_names_its_case_line_and_input() {
        let report = verdict(&[&[0, 4], &[], &[0xFF], &[]], None).unwrap_err();
        assert!(
            report.contains("sum: value 0, at a.rs:7, for input (1, 2)"),
            "{report}"
        );
        assert!(
            report.contains("0003") && report.contains("0004"),
            "{report}"
        );
    }
}
