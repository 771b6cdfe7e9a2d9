//! What the page's JavaScript asks, and is answered. `page/emulator.js` is the other side.

use serde::{Deserialize, Serialize};
use ti89_core::Model;

use crate::action::Action;
use crate::bindings::Bindings;
use crate::desk::Desk;
use crate::error::Error;
use crate::file::{File, variables_of};
use crate::model::ModelName;
use crate::saves::{can_be_a_save, stored};
use crate::seat::Seat;
use crate::setup::Setup;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Start {
        setups: Vec<Setup>,
        journal: bool,
    },
    Run {
        seconds: f64,
    },
    Press {
        seat: usize,
        key: String,
    },
    LetGo {
        seat: usize,
        key: String,
    },
    Picture {
        seat: usize,
    },
    SaveChanges {
        seat: usize,
    },
    Plug {
        connected: bool,
    },
    StartGif {},
    FinishGif {},
    Journal {},
    Bindings {
        #[serde(with = "ModelName")]
        model: Model,
    },
    Inspect {
        file: File,
    },
    /// Makes one file for a calculator out of several.
    Join {
        stem: String,
        #[serde(with = "ModelName")]
        model: Model,
        files: Vec<File>,
    },
    /// Parts files into saves as the browser keeps them.
    Split {
        files: Vec<File>,
    },
}

/// The emulator, as a page sees it.
///
/// ```
/// let mut emulator = ti89_web::Emulator::default();
/// let error = emulator.answer(br#"{"inspect": {"file": {"name": "a.89z", "bytes": ""}}}"#);
/// assert_eq!(error.unwrap_err().to_string(), "a.89z: the file is empty");
/// ```
#[derive(Default)]
pub struct Emulator(Desk);

impl Emulator {
    /// Answers a request in JSON. A picture and a GIF come as plain bytes, and the rest as JSON.
    pub fn answer(&mut self, request: &[u8]) -> Result<Vec<u8>, Error> {
        let desk = &mut self.0;
        match serde_json::from_slice(request)? {
            Request::Start { setups, journal } => *desk = Desk::new(&setups, journal)?,
            Request::Run { seconds } => {
                desk.run_for(seconds)?;
                return json(Vec::from_iter(desk.seats.iter().map(Seat::standing)));
            }
            Request::Press { seat, key } => desk.press(seat, key.parse()?)?,
            Request::LetGo { seat, key } => desk.seat(seat)?.held.let_go(key.parse()?),
            Request::Picture { seat } => return Ok(desk.seat(seat)?.machine.picture().pixels),
            Request::SaveChanges { seat } => {
                let seat = desk.seat(seat)?;
                return json(seat.saves.changes(&seat.machine));
            }
            Request::Plug { connected } => desk.act(Action::Plug(connected))?,
            Request::StartGif {} => desk.start_gif()?,
            Request::FinishGif {} => return desk.finish_gif(),
            Request::Journal {} => return json(desk.take_journal()),
            Request::Bindings { model } => return json(Bindings::of(model)),
            Request::Inspect { file } => return json(file.inspect()?),
            Request::Join { stem, model, files } => {
                return json(File::of_variables(&stem, model, variables_of(&files)?));
            }
            Request::Split { files } => {
                let saves = variables_of(&files)?.into_iter().filter(can_be_a_save);
                return json(Vec::from_iter(saves.map(stored)));
            }
        }
        json(())
    }
}

fn json(reply: impl Serialize) -> Result<Vec<u8>, Error> {
    Ok(serde_json::to_vec(&reply)?)
}
