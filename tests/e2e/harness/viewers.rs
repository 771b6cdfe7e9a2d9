//! The window under Xvfb, and the terminal view under tmux.

use super::*;

fn output(command: &mut Command) -> String {
    let ran = Ran::from(command.output().unwrap());
    assert_eq!(ran.status, Some(0), "{command:?}: {}", ran.stderr);
    ran.stdout
}

#[test]
fn the_window_holds_keys_takes_screenshots_and_closes_with_the_program() {
    if lacks(&["Xvfb", "xdotool"]) {
        return;
    }
    let (server_desk, desk) = (Desk::new(), Desk::new());
    let options = "-displayfd 1 -nolisten tcp -noreset -screen 0 1024x768x24".split(' ');
    let mut server = server_desk.start(Command::new("Xvfb").args(options));
    let number = wait_for("Xvfb", || {
        Some(server_desk.read("stdout").strip_suffix('\n')?.to_owned())
    });
    let display = format!(":{number}");
    let xdotool = |words: &str| {
        output(
            Command::new("xdotool")
                .env("DISPLAY", &display)
                .args(words.split(' ')),
        )
    };

    let mut run = desk.start(desk.command(&SPECIMEN.file, &[]).env("DISPLAY", &display));
    xdotool("search --sync --onlyvisible --name specimen windowfocus --sync sleep 0.5");
    xdotool("keydown Right");
    wait_for("the key", || desk.read("stdout").find("right down"));
    xdotool("sleep 1 key F12");
    wait_for("the screenshot", || {
        desk.read("stderr").find("saved specimen-1.png")
    });
    assert_eq!(desk.read("stdout"), "right down\n");
    xdotool("keyup Right");
    wait_for("the release", || desk.read("stdout").find("right up"));
    xdotool("key Escape");
    assert_eq!(run.status(), Some(0));
    assert!(desk.path("specimen-1.png").exists());

    // Only an orderly end removes the server's socket.
    server.signal("TERM");
    server.status();
}

/// A private tmux server, whose one pane runs the specimen and then reports on the terminal.
struct Pane(Desk);

impl Pane {
    fn start(options: &str) -> Self {
        let pane = Self(Desk::new());
        let script = format!(
            r#"stty -g >before
            sh -c 'echo $$ >pid; exec "$0" run "$1" {options}' "$0" "$1"
            status=$?; stty -g >after; echo "status $status"; exec cat"#
        );
        let mut tmux = pane.tmux("new-session -d -x 170 -y 60 sh -c");
        output(tmux.args([&script, COMMAND]).arg(&SPECIMEN.file));
        pane
    }

    fn tmux(&self, words: &str) -> Command {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.0.path("socket"));
        tmux.args(words.split(' '))
            .current_dir(&self.0.0)
            .env_remove("DISPLAY");
        tmux
    }

    fn press(&self, keys: &str) {
        output(&mut self.tmux(&format!("send-keys {keys}")));
    }

    #[track_caller]
    fn wait_for(&self, text: &str) -> String {
        let screen = || output(&mut self.tmux("capture-pane -p -e"));
        wait_for(text, || {
            Some(screen()).filter(|screen| screen.contains(text))
        })
    }

    #[track_caller]
    fn assert_restored(&self, status: i32) -> String {
        let screen = self.wait_for(&format!("status {status}"));
        assert_eq!(self.0.read("before"), self.0.read("after"));
        let modes = output(&mut self.tmux("display -p #{alternate_on}#{cursor_flag}#{wrap_flag}"));
        assert_eq!(modes, "011\n");
        screen
    }
}

impl Drop for Pane {
    fn drop(&mut self) {
        let _ = self.tmux("kill-server").output();
    }
}

#[test]
fn the_terminal_shows_four_grays_and_obeys_its_commands() {
    if lacks(&["tmux"]) {
        return;
    }
    let pane = Pane::start("");
    for gray in ["48;5;255m", "48;5;247m", "48;5;240m", "48;5;232m", "2nd"] {
        pane.wait_for(gray);
    }
    pane.press("Right");
    pane.wait_for("right up");

    pane.press("C-p");
    let time = |screen: String| -> f64 {
        let (_, status) = screen.split_once("HW2  ").unwrap();
        status.split_once(' ').unwrap().0.parse().unwrap()
    };
    let paused_at = time(pane.wait_for("paused"));
    pane.press("C-n C-n C-n C-n C-n C-s");
    let stepped = time(pane.wait_for("saved specimen-1.png")) - paused_at;
    assert!((stepped - 5.0 / 85.3).abs() < 0.011, "{stepped}");
    pane.press("C-f");
    pane.wait_for("  fast ");
    pane.press("Escape");
    assert_in_order(&pane.assert_restored(0), &["right down", "right up"]);
}

#[test]
fn the_terminal_is_restored_however_the_run_ends() {
    if lacks(&["tmux"]) {
        return;
    }
    let faulted = Pane::start(ODD_ADDRESS).assert_restored(1);
    assert!(faulted.contains("error[odd-address]"), "{faulted}");
    let talked = Pane::start(TALK).assert_restored(0);
    assert!(talked.contains("\\u{1b}[2J"), "{talked}");

    let quit = Pane::start("");
    quit.wait_for("HW2");
    quit.press("C-c");
    quit.assert_restored(0);

    let terminated = Pane::start("");
    terminated.wait_for("HW2");
    send_signal("TERM", terminated.0.read("pid").trim());
    terminated.assert_restored(130);

    let hung_up = Pane::start("--report=r.json");
    hung_up.wait_for("HW2");
    output(&mut hung_up.tmux("kill-server"));
    wait_for("the report", || {
        hung_up.0.path("r.json").exists().then_some(())
    });
}
