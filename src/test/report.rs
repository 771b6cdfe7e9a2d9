//! Prints results as libtest does, in order, whichever test ends first.

use std::collections::BTreeMap;
use std::time::Instant;

use super::Outcome;
use crate::console::say;

pub struct Report {
    started: Instant,
    filtered_out: usize,
    printed: Vec<(String, Outcome)>,
    waiting: BTreeMap<usize, (String, Outcome)>,
}

impl Report {
    pub fn new(count: usize, filtered_out: usize) -> Self {
        let plural = if count == 1 { "" } else { "s" };
        say(format_args!("\nrunning {count} test{plural}\n"));
        Self {
            started: Instant::now(),
            filtered_out,
            printed: Vec::new(),
            waiting: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, place: usize, name: String, outcome: Outcome) {
        self.waiting.insert(place, (name, outcome));
        while let Some((name, outcome)) = self.waiting.remove(&self.printed.len()) {
            let verdict = match &outcome {
                Outcome::Passed { cycles, .. } => format!("ok ({cycles} cycles)"),
                Outcome::Failed { .. } => "FAILED".into(),
                Outcome::Ignored(reason) if reason.is_empty() => "ignored".into(),
                Outcome::Ignored(reason) => format!("ignored, {}", reason.escape_debug()),
            };
            say(format_args!("test {name} ... {verdict}\n"));
            self.printed.push((name, outcome));
        }
    }

    /// Prints the failures and the totals, and says whether no test failed.
    pub fn finish(self, show_successes: bool) -> bool {
        let (mut passed, mut failed, mut ignored) = (Vec::new(), Vec::new(), 0);
        for (name, outcome) in &self.printed {
            match outcome {
                Outcome::Passed { output, .. } => passed.push((name, output)),
                Outcome::Failed { output } => failed.push((name, output)),
                Outcome::Ignored(_) => ignored += 1,
            }
        }
        if show_successes {
            section("successes", &passed);
        }
        section("failures", &failed);
        say(format_args!(
            "\ntest result: {}. {} passed; {} failed; {ignored} ignored; 0 measured; \
             {} filtered out; finished in {:.2}s\n\n",
            if failed.is_empty() { "ok" } else { "FAILED" },
            passed.len(),
            failed.len(),
            self.filtered_out,
            self.started.elapsed().as_secs_f64(),
        ));
        failed.is_empty()
    }
}

fn section(title: &str, tests: &[(&String, &String)]) {
    if tests.is_empty() {
        return;
    }
    say(format_args!("\n{title}:\n"));
    for (name, output) in tests.iter().filter(|(_, output)| !output.is_empty()) {
        say(format_args!("\n---- {name} stdout ----\n{output}"));
    }
    say(format_args!("\n{title}:\n"));
    tests
        .iter()
        .for_each(|(name, _)| say(format_args!("    {name}\n")));
}
