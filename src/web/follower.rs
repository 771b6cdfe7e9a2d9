//! Repeats a page's runs on machines here, where the program's symbols are, and prints what they say.

use std::collections::VecDeque;
use std::path::Path;

use serde::Deserialize;
use ti89_harness::viewer::print_message;
use ti89_harness::{Message, Session, State};
use ti89_web::{Journal, Setup};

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
    /// The sessions of each run, the latest to report last.
    runs: VecDeque<(String, Vec<Session>)>,
}

impl Follower {
    pub fn follow(&mut self, report: Report, elf: &Path) {
        let followed = match report {
            Report::Start { run, setups } => self.start(run, &setups, elf),
            Report::Go { run, journal } => self.go(&run, &journal),
        };
        if let Err(error) = followed {
            print(&Message::Note(format!(
                "no more logs from this run: {error}"
            )));
        }
    }

    fn start(&mut self, run: String, setups: &[Setup], elf: &Path) -> Result<(), ti89_web::Error> {
        let mut sessions = Vec::new();
        for setup in setups {
            let mut session = Session::new(setup.boot()?);
            // They are refused if the player has opened another program.
            let _ = session.load_symbols(elf);
            sessions.push(session);
        }
        if self.runs.len() == MOST_RUNS {
            self.runs.pop_front();
        }
        self.runs.push_back((run, sessions));
        Ok(())
    }

    fn go(&mut self, run: &str, journal: &Journal) -> Result<(), ti89_web::Error> {
        let at = self.runs.iter().position(|(name, _)| name == run);
        let Some((run, mut sessions)) = at.and_then(|at| self.runs.remove(at)) else {
            return Ok(());
        };
        let was_running = Vec::from_iter(sessions.iter().map(is_running));
        let machines = sessions.iter_mut().map(|session| &mut session.machine);
        journal.replay(&mut Vec::from_iter(machines))?;
        for (session, was_running) in sessions.iter_mut().zip(was_running) {
            let messages = match was_running && !is_running(session) {
                true => last_messages(session),
                false => session.take_messages(),
            };
            messages.iter().for_each(print);
        }
        self.runs.push_back((run, sessions));
        Ok(())
    }
}

fn is_running(session: &Session) -> bool {
    session.machine.state() == State::Running
}

fn last_messages(session: &mut Session) -> Vec<Message> {
    let mut messages = session.finish();
    let status = session.machine.status_message();
    messages.extend(status.map(|it| Message::Note(format!("the status line says: {it}"))));
    messages
}

/// A closed pipe must not end the game.
fn print(message: &Message) {
    let _ = print_message(message);
}
