//! Repeats a page's runs on machines here, where the program's symbols are, and prints what they say.

use std::collections::VecDeque;
use std::path::PathBuf;

use serde::Deserialize;
use ti89_harness::viewer::print_message;
use ti89_harness::{Message, Session, State};
use ti89_web::{Driver, Error, Journal, Setup};

/// A tab does not say when it closes, so the run that has been quiet for longest makes room.
const MOST_RUNS: usize = 8;

/// What `page/terminal.js` sends. Each names its run.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Report {
    Start { run: String, setups: Vec<Setup> },
    Go { run: String, journal: Journal },
}

#[derive(Default)]
pub struct Follower {
    /// The latest to report is last.
    runs: VecDeque<Run>,
}

struct Run {
    name: String,
    driver: Driver,
    sessions: Vec<Session>,
}

impl Follower {
    /// `elves` are the ELF files of the programs that the page was given.
    pub fn follow(&mut self, report: Report, elves: &[PathBuf]) {
        let followed = match report {
            Report::Start { run, setups } => self.start(run, &setups, elves),
            Report::Go { run, journal } => self.go(&run, &journal),
        };
        if let Err(error) = followed {
            print(&Message::Note(format!(
                "no more logs from this run: {error}"
            )));
        }
    }

    fn start(&mut self, name: String, setups: &[Setup], elves: &[PathBuf]) -> Result<(), Error> {
        let mut sessions = Vec::new();
        for (seat, setup) in setups.iter().enumerate() {
            let mut session = Session::new(setup.boot(seat)?);
            // None of them fits a program that the player has opened.
            elves.iter().find(|elf| session.load_symbols(elf).is_ok());
            sessions.push(session);
        }
        if self.runs.len() == MOST_RUNS {
            self.runs.pop_front();
        }
        let driver = Driver::default();
        self.runs.push_back(Run {
            name,
            driver,
            sessions,
        });
        Ok(())
    }

    fn go(&mut self, name: &str, journal: &Journal) -> Result<(), Error> {
        let at = self.runs.iter().position(|run| run.name == name);
        let Some(mut run) = at.and_then(|at| self.runs.remove(at)) else {
            return Ok(());
        };
        let was_running = Vec::from_iter(run.sessions.iter().map(is_running));
        let machines = run.sessions.iter_mut().map(|session| &mut session.machine);
        run.driver.replay(journal, &mut Vec::from_iter(machines))?;
        for (seat, session) in run.sessions.iter_mut().enumerate() {
            let messages = if was_running[seat] && !is_running(session) {
                session.note_status_line();
                session.finish()
            } else {
                session.take_messages()
            };
            for message in messages {
                print(&if seat == 0 {
                    message
                } else {
                    message.of_partner()
                });
            }
        }
        self.runs.push_back(run);
        Ok(())
    }
}

fn is_running(session: &Session) -> bool {
    session.machine.state() == State::Running
}

/// A closed pipe must not end the game.
fn print(message: &Message) {
    let _ = print_message(message);
}
