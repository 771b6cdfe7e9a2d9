//! One run of a program, with its time limit, key script, debugger and output files.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use ti89_file::{Kind, Variable, VariableFile};

use crate::debug::gdb::{Debuggee, Server, Wish};
use crate::debug::profile::Profile;
use crate::output::gif::{FRAME_SECONDS, GifRecorder};
use crate::output::report::Report;
use crate::output::{OutputError, OutputFile, write_png};
use crate::{KeyScript, Machine, Message, Session, State};

/// After an exit the LCD takes this long to show only what the program left on it.
const SETTLE_SECONDS: f64 = 0.3;

/// What a [`Run`] does besides running. By default it runs once, to the end, and writes nothing.
#[derive(Clone, Default)]
pub struct Plan {
    /// Stop after this many emulated seconds in all.
    pub seconds: Option<f64>,
    /// Played from each launch.
    pub keys: Option<KeyScript>,
    /// How many more times to launch the program, in place, after it has exited.
    pub relaunches: u32,
    /// A PNG of the last moment.
    pub screenshot: Option<PathBuf>,
    /// A GIF of the whole run.
    pub gif: Option<PathBuf>,
    /// How many times larger than the screen those two are.
    pub scale: Option<usize>,
    /// A JSON report.
    pub report: Option<PathBuf>,
    /// A group file of the variables on the calculator at the end, but for the program.
    pub save: Option<PathBuf>,
    /// Count cycles, print the tables, and write a flame graph here.
    pub profile: Option<PathBuf>,
    /// How many rows each of the profile's tables has.
    pub profile_rows: usize,
    /// The emulated second at which the GIF and the profile start.
    pub record_from: f64,
    /// Wait for GDB on this port of 127.0.0.1.
    pub gdb_port: Option<u16>,
}

/// Why a run could not go on. A program's own faults are [`Message`]s instead.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The calculator could not launch the program or play the keys.
    #[error(transparent)]
    Machine(#[from] crate::Error),
    /// A file could not be written.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// The debugger's port could not be opened.
    #[error("cannot listen for GDB on port {0}: {1}")]
    Gdb(u16, io::Error),
    /// The window, the terminal or standard output failed.
    #[error("cannot show the run")]
    View(#[from] io::Error),
}

/// A [`Session`] that follows a [`Plan`]. The [`viewer`](crate::viewer) module drives it.
pub struct Run {
    debuggee: Debuggee,
    plan: Plan,
    /// Cycles run so far, over all launches.
    elapsed: u64,
    launches: u32,
    killed: bool,
    summary: Report,
    server: Option<Server>,
    screenshot: Option<OutputFile>,
    report: Option<OutputFile>,
    save: Option<OutputFile>,
    /// The recorder, and how many pictures it has had.
    gif: Option<(GifRecorder, u32)>,
    profile: Option<(Profile, OutputFile)>,
}

impl Run {
    /// Opens every output at once, so that a long run cannot end in a wrong path.
    pub fn new(mut session: Session, plan: Plan) -> Result<Self, RunError> {
        let open = |path: &Option<PathBuf>| path.as_ref().map(OutputFile::create).transpose();
        let machine = &mut session.machine;
        if let Some(keys) = &plan.keys {
            machine.play(keys)?;
        }
        let model = machine.config().model;
        let size = (model.width(), model.height());
        let gif = open(&plan.gif)?
            .map(|file| GifRecorder::new(file, size, plan.scale.unwrap_or(1)))
            .transpose()?;
        let profile = open(&plan.profile)?.map(|file| {
            let start = cycles_in(machine, plan.record_from);
            (Profile::new(machine, start), file)
        });
        Ok(Self {
            screenshot: open(&plan.screenshot)?,
            report: open(&plan.report)?,
            save: open(&plan.save)?,
            gif: gif.map(|recorder| (recorder, 0)),
            profile,
            server: (plan.gdb_port.map(|port| listen(&mut session, port))).transpose()?,
            debuggee: Debuggee::new(session),
            plan,
            elapsed: 0,
            launches: 1,
            killed: false,
            summary: Report::default(),
        })
    }

    /// The calculator.
    pub fn machine(&self) -> &Machine {
        &self.debuggee.session.machine
    }

    pub(crate) fn session(&mut self) -> &mut Session {
        &mut self.debuggee.session
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Emulated time so far, over all launches.
    pub fn seconds(&self) -> f64 {
        self.elapsed as f64 / clock(self.machine())
    }

    /// Whether the program has exited or faulted, or its time is up.
    pub fn is_over(&self) -> bool {
        let ended = self.machine().state() != State::Running && self.server.is_none();
        ended || self.killed || self.elapsed >= self.limit()
    }

    /// Runs for up to that many emulated seconds: less at the end, or if GDB stops the program.
    pub fn advance(&mut self, seconds: f64) -> Result<(), RunError> {
        let end = self.elapsed + cycles_in(self.machine(), seconds);
        let end = end.min(self.limit());
        if !self.may_run() {
            return Ok(());
        }
        while self.elapsed < end
            && self.machine().state() == State::Running
            && !self.debuggee.traps.is_hit()
        {
            self.execute(end.min(self.next_picture()).saturating_sub(self.elapsed));
            if self.elapsed >= self.next_picture()
                && let Some((gif, count)) = &mut self.gif
            {
                *count += 1;
                let added = gif.add(self.debuggee.session.machine.picture());
                // A GIF with a part missing must not replace an older file.
                added.inspect_err(|_| self.gif = None)?;
            }
            if self.machine().state() == State::Exited && self.launches <= self.plan.relaunches {
                self.relaunch()?;
            }
        }
        Ok(())
    }

    /// What has happened since the last call.
    pub fn take_messages(&mut self) -> Vec<Message> {
        let messages = self.session().take_messages();
        messages.iter().for_each(|m| self.summary.add(m));
        messages
    }

    /// Ends the run: passes the last messages to `show`, and writes the files and the profile's
    /// tables. Returns whether the run had no fault and no panic.
    pub fn finish(
        mut self,
        mut show: impl FnMut(&Message) -> io::Result<()>,
        tables: &mut dyn Write,
    ) -> Result<bool, RunError> {
        // The files are still worth having when standard output has been closed.
        let mut shown = Ok(());
        // The viewer has closed on it, and it may be all that says why the program left.
        if let Some(status) = self.machine().status_message().map(str::to_owned) {
            (self.session()).note(format!("the status line says: {status}"));
        }
        for message in self.session().finish() {
            self.summary.add(&message);
            shown = shown.and_then(|()| show(&message));
        }
        let session = &mut self.debuggee.session;
        // One file that cannot be written must not cost the others.
        let mut written = Ok(());
        if let Some(file) = self.report {
            let json = self.summary.to_json(&session.machine, self.launches);
            written = written.and(file.commit(|out| writeln!(out, "{json:#}")));
        }
        // After a fault a calculator would have lost its variables, so the older file is better.
        if let Some(file) = self
            .save
            .filter(|_| session.machine.state() != State::Faulted)
        {
            let config = session.machine.config();
            let given = |v: &Variable| config.variables.iter().any(|it| it.path() == v.path());
            let mut variables = session.machine.variables();
            variables.retain(|variable| variable.kind != Kind::PROGRAM || given(variable));
            let family = config.model.family();
            if variables.is_empty() {
                let note = format!("there is no variable to save in {}", file.path().display());
                shown = shown.and_then(|()| show(&Message::Note(note)));
            } else {
                let bytes = VariableFile { family, variables }.to_bytes();
                written = written.and(file.commit(|out| out.write_all(&bytes)));
            }
        }
        if let Some((gif, _)) = self.gif {
            written = written.and(gif.finish(session.machine.picture()));
        }
        if let Some(file) = self.screenshot {
            if session.machine.state() == State::Exited {
                session.machine.run_for(SETTLE_SECONDS);
            }
            let scale = self.plan.scale.unwrap_or(1);
            let picture = session.machine.picture();
            written = written.and(file.commit(|out| write_png(&picture, scale, out)));
        }
        if let Some((profile, file)) = self.profile {
            let graph = file.commit(|out| profile.write_flame_graph(session.symbols(), out));
            written = written.and(graph);
            let rows = self.plan.profile_rows;
            shown = shown.and_then(|()| profile.write_tables(session.symbols(), rows, tables));
        }
        written?;
        shown?;
        Ok(!self.summary.failed())
    }

    fn limit(&self) -> u64 {
        let seconds = self.plan.seconds;
        seconds.map_or(u64::MAX, |seconds| cycles_in(self.machine(), seconds))
    }

    fn next_picture(&self) -> u64 {
        self.gif.as_ref().map_or(u64::MAX, |(_, count)| {
            let due = self.plan.record_from + f64::from(count + 1) * FRAME_SECONDS;
            cycles_in(self.machine(), due)
        })
    }

    /// Gives GDB its turn.
    fn may_run(&mut self) -> bool {
        let Some(server) = &mut self.server else {
            return true;
        };
        let wish = server.serve(&mut self.debuggee).unwrap_or_else(|error| {
            self.session().note(format!("GDB is gone: {error}"));
            Wish::Kill
        });
        if matches!(wish, Wish::Detach | Wish::Kill) {
            self.server = None;
            self.debuggee.traps = Default::default();
        }
        self.killed = wish == Wish::Kill;
        matches!(wish, Wish::Run | Wish::Detach)
    }

    fn execute(&mut self, cycles: u64) {
        let Debuggee { session, traps } = &mut self.debuggee;
        let machine = &mut session.machine;
        let before = machine.cycles();
        // The half keeps rounding from making it no cycles at all.
        let seconds = (cycles as f64 + 0.5) / clock(machine);
        let debugging = self.server.is_some();
        if debugging || self.profile.is_some() {
            machine.run_observed(seconds, |machine, step| {
                if let Some((profile, _)) = &mut self.profile {
                    profile.record(machine, step);
                }
                match debugging {
                    true => traps.check(machine, step),
                    false => ControlFlow::Continue(()),
                }
            });
        } else {
            machine.run_for(seconds);
        }
        self.elapsed += machine.cycles() - before;
    }

    fn relaunch(&mut self) -> Result<(), RunError> {
        self.launches += 1;
        let session = &mut self.debuggee.session;
        session.note(format!("the program exited; launch {}", self.launches));
        session.machine.relaunch()?;
        if let Some(keys) = &self.plan.keys {
            session.machine.play(keys)?;
        }
        if let Some((profile, _)) = &mut self.profile {
            profile.launched(&session.machine);
        }
        Ok(())
    }
}

fn listen(session: &mut Session, port: u16) -> Result<Server, RunError> {
    let (server, port) = Server::listen(port).map_err(|cause| RunError::Gdb(port, cause))?;
    let elf = session.symbols().map_or(String::new(), |symbols| {
        let path = symbols.path().to_string_lossy();
        format!(" '{}'", path.replace('\'', r"'\''"))
    });
    session.note(format!(
        "waiting for GDB: gdb-multiarch{elf} -ex 'target remote 127.0.0.1:{port}'"
    ));
    Ok(server)
}

fn clock(machine: &Machine) -> f64 {
    machine.config().hardware.clock_hz() as f64
}

fn cycles_in(machine: &Machine, seconds: f64) -> u64 {
    (seconds * clock(machine)).round() as u64
}
