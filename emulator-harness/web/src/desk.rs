//! A page's calculators, which share one clock.

use ti89_core::Key;
use ti89_view::Animation;

use crate::action::{Action, Journal};
use crate::error::Error;
use crate::seat::Seat;
use crate::setup::Setup;

const GIF_SCALE: usize = 2;
const GIF_FRAME_MICROSECONDS: u64 = (Animation::<Vec<u8>>::FRAME_SECONDS * 1e6) as u64;

#[derive(Default)]
pub(crate) struct Desk {
    pub seats: Vec<Seat>,
    /// The time since the launch.
    microseconds: u64,
    /// What has been done since the last journal, if a server follows this run.
    actions: Option<Vec<Action>>,
    recording: Option<Recording>,
}

struct Recording {
    seat: usize,
    animation: Animation<Vec<u8>>,
    next_picture: u64,
}

impl Desk {
    pub fn new(setups: &[Setup], keeps_journal: bool) -> Result<Self, Error> {
        let seats = setups.iter().map(|setup| setup.boot().map(Seat::new));
        Ok(Self {
            seats: seats.collect::<Result<_, _>>()?,
            actions: keeps_journal.then(Vec::new),
            ..Self::default()
        })
    }

    pub fn seat(&mut self, number: usize) -> Result<&mut Seat, Error> {
        Ok((self.seats.get_mut(number)).ok_or("there is no such calculator")?)
    }

    pub fn seconds(&self) -> f64 {
        self.microseconds as f64 / 1e6
    }

    pub fn press(&mut self, seat: usize, key: Key) -> Result<(), Error> {
        let now = self.seconds();
        self.seat(seat)?.held.press(key, now);
        self.act(Action::Press(seat, key.to_string()))
    }

    pub fn run_for(&mut self, seconds: f64) -> Result<(), Error> {
        let now = self.seconds();
        for seat in 0..self.seats.len() {
            for key in self.seats[seat].held.take_released(now) {
                self.act(Action::Release(seat, key.to_string()))?;
            }
        }
        let end = self.microseconds + (seconds * 1e6).round() as u64;
        while self.microseconds < end {
            let next_picture = self.recording.as_ref().map(|it| it.next_picture);
            self.microseconds = end.min(next_picture.unwrap_or(end));
            self.act(Action::RunUntil(self.microseconds))?;
            if let Some(recording) = &mut self.recording
                && recording.next_picture == self.microseconds
            {
                (recording.animation).add(self.seats[recording.seat].machine.picture())?;
                recording.next_picture += GIF_FRAME_MICROSECONDS;
            }
        }
        self.seats.iter_mut().for_each(Seat::take_events);
        Ok(())
    }

    pub fn start_gif(&mut self, seat: usize) -> Result<(), Error> {
        let model = self.seat(seat)?.machine.config().model;
        self.recording = Some(Recording {
            seat,
            animation: Animation::new(Vec::new(), (model.width(), model.height()), GIF_SCALE)?,
            next_picture: self.microseconds + GIF_FRAME_MICROSECONDS,
        });
        Ok(())
    }

    pub fn finish_gif(&mut self) -> Result<Vec<u8>, Error> {
        let recording = self.recording.take().ok_or("nothing is being recorded")?;
        let last = self.seats[recording.seat].machine.picture();
        Ok(recording.animation.finish(last)?)
    }

    pub fn take_journal(&mut self) -> Journal {
        let actions = self.actions.as_mut().map(std::mem::take);
        let machines = self.seats.iter().map(|seat| &seat.machine);
        Journal::new(actions.unwrap_or_default(), machines)
    }

    fn act(&mut self, action: Action) -> Result<(), Error> {
        let machines = self.seats.iter_mut().map(|seat| &mut seat.machine);
        action.apply(&mut Vec::from_iter(machines))?;
        if let Some(actions) = &mut self.actions {
            actions.push(action);
        }
        Ok(())
    }
}
