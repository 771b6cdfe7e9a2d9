//! What people see of the harness: the `run` command, its viewers and its files.

mod damage;
mod debugger;
mod diagnostics;
mod foreign;
mod link;
mod outputs;
mod viewers;

use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use ti89_linker::{Artifacts, Request, Target};

const SOURCE: &str = include_str!("../../../firmware/ti89-tests/examples/specimen.rs");
const COMMAND: &str = env!("CARGO_BIN_EXE_cargo-ti89");

// The specimen's arguments.
const INDEX_PANIC: &str = "--argument=1";
const ODD_ADDRESS: &str = "--argument=2";
const CALLBACK_PANIC: &str = "--argument=3";
const TALK: &str = "--argument=4";
const WORK: &str = "--argument=5";
const COUNT_RUNS: &str = "--argument=6";

static SPECIMEN: LazyLock<Artifacts> = LazyLock::new(|| build(false, "plain"));
static DEBUG_SPECIMEN: LazyLock<Artifacts> = LazyLock::new(|| build(true, "debug"));

fn build(debug: bool, folder: &str) -> Artifacts {
    let request = Request {
        package: Some("ti89-tests".into()),
        target: Target::Example("specimen".into()),
        debug,
        quiet: true,
        out_dir: Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder)),
        ..Request::default()
    };
    ti89_linker::build(&request).unwrap_or_else(|error| panic!("{error}"))
}

/// `specimen.rs:N`, for the line with that `line:` comment.
fn line(mark: &str) -> String {
    let comment = format!("// line: {mark}");
    let index = SOURCE.lines().position(|line| line.ends_with(&comment));
    format!("specimen.rs:{}", index.unwrap() + 1)
}

/// A folder to run the command in, with no display and no terminal.
struct Desk(TempDir);

struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::with_prefix("é ").unwrap())
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    fn command(&self, program: &Path, options: &[&str]) -> Command {
        let mut command = Command::new(COMMAND);
        command.arg("run").arg(program).args(options);
        command.current_dir(&self.0).env_remove("DISPLAY");
        command.stdin(Stdio::null());
        command
    }

    fn run(&self, program: &Path, options: &[&str]) -> Ran {
        self.command(program, options).output().unwrap().into()
    }

    /// Starts a command with its output in the files `stdout` and `stderr`.
    fn start(&self, command: &mut Command) -> Background {
        let file = |name| std::fs::File::create(self.path(name)).unwrap();
        let command = command.stdout(file("stdout")).stderr(file("stderr"));
        Background(command.spawn().unwrap())
    }
}

/// A process that does not outlive its test.
struct Background(Child);

impl Background {
    fn status(&mut self) -> Option<i32> {
        wait_for("the process to end", || self.0.try_wait().unwrap()).code()
    }

    fn signal(&self, name: &str) {
        send_signal(name, &self.0.id().to_string());
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn send_signal(name: &str, process: &str) {
    let kill = ["-c", r#"kill -s "$0" "$1""#, name, process];
    assert!(Command::new("sh").args(kill).status().unwrap().success());
}

#[track_caller]
fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// Whether a test must be skipped for want of a program. CI must have them all.
fn lacks(programs: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = |name: &&str| std::env::split_paths(&path).any(|dir| dir.join(name).is_file());
    let missing = !programs.iter().all(found);
    if missing {
        assert!(std::env::var_os("CI").is_none(), "CI needs {programs:?}");
        // The test runner hides `eprintln!`.
        let note = format!("skipping a test that needs {programs:?}\n");
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    }
    missing
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let found = rest.split_once(part);
        (_, rest) = found.unwrap_or_else(|| panic!("{part:?} is not in its place in:\n{text}"));
    }
}
