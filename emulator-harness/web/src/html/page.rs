//! The page that plays a game.

use std::io::Read;

use data_encoding::BASE64;
use flate2::Compression;
use flate2::read::GzEncoder;
use serde::Serialize;

use super::template::{escape, fill, icon, page_file};
use crate::file::File;
use crate::model::Calculator;
use crate::setup::Options;

/// Each module comes after those that it imports.
const MODULES: [&str; 19] = [
    page_file!("dom.js"),
    page_file!("files.js"),
    page_file!("emulator.js"),
    page_file!("models.js"),
    page_file!("notices.js"),
    page_file!("store.js"),
    page_file!("lcd.js"),
    page_file!("keypad.js"),
    page_file!("ending.js"),
    page_file!("calculator.js"),
    page_file!("input.js"),
    page_file!("terminal.js"),
    page_file!("run.js"),
    page_file!("player.js"),
    page_file!("opening.js"),
    page_file!("toolbar.js"),
    page_file!("dialogs.js"),
    page_file!("source.js"),
    page_file!("main.js"),
];
const STYLES: [&str; 6] = [
    page_file!("theme.css"),
    page_file!("page.css"),
    page_file!("panels.css"),
    page_file!("calculator.css"),
    page_file!("layouts.css"),
    page_file!("source.css"),
];

/// A program, and what a page says about it.
#[derive(Clone, Debug, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    /// Keeps its saves apart from those of other games. Every build of it has the same.
    pub id: String,
    /// The page's heading.
    pub title: String,
    /// A sentence under that.
    pub description: String,
    /// The program's file, then any data files.
    pub files: Vec<File>,
    /// Whether it runs on the Titanium alone.
    pub titanium_only: bool,
}

/// One calculator of a page.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct Seat {
    /// Which it is.
    pub calculator: Calculator,
    /// An OS image to boot instead of the stand-in.
    pub os: Option<File>,
    /// Another program than the game, and its data.
    pub files: Option<Vec<File>>,
}

/// A file to show beside the game.
#[derive(Clone, Debug, Serialize)]
pub struct Source {
    /// Its path in the project.
    pub name: String,
    /// Its Rust code.
    pub text: String,
}

/// A link to another page.
#[derive(Clone, Debug, Serialize)]
pub struct Link {
    /// What it reads.
    pub text: String,
    /// Where it leads.
    pub address: String,
}

/// One HTML file that holds the emulator and a game. `page/main.js` reads these fields.
#[derive(Clone, Debug, Serialize)]
pub struct Page {
    /// What it plays.
    pub game: Game,
    /// The calculator that it starts with, or two that are joined by a cable.
    pub seats: Vec<Seat>,
    /// Their other settings.
    pub options: Options,
    /// The game's code.
    pub sources: Vec<Source>,
    /// The way back to the site that it is part of.
    pub home: Option<Link>,
    /// Names this build, on a page that `run --web` serves. Only such a page sends any request.
    pub build: Option<String>,
}

impl Page {
    /// The whole file. `wasm` is this crate, compiled to WebAssembly.
    pub fn to_html(&self, wasm: &[u8]) -> String {
        let mut packed = Vec::new();
        let read = GzEncoder::new(wasm, Compression::default()).read_to_end(&mut packed);
        read.expect("memory can be read");
        let settings = serde_json::to_string(self).expect("a page's keys are strings");
        let server = self.build.as_ref().map_or("'none'", |_| "'self'");
        fill(
            page_file!("page.html"),
            &[
                ("title", &escape(&self.game.title)),
                ("description", &escape(&self.game.description)),
                ("server", server),
                ("icon", &icon()),
                ("style", &format!("<style>\n{}</style>", STYLES.concat())),
                // No tag can then begin inside the script element.
                ("settings", &settings.replace('<', r"\u003c")),
                ("emulator", &BASE64.encode(&packed)),
                ("script", &MODULES.map(without_imports).concat()),
            ],
        )
    }
}

/// Joined into one script, the modules see each other's names with no imports.
fn without_imports(module: &str) -> String {
    let mut parts = module.split("\nimport ");
    let head = parts.next().unwrap_or_default();
    let rests = parts.map(|part| part.split_once(';').map_or("", |(_, rest)| rest));
    [head].into_iter().chain(rests).collect()
}
