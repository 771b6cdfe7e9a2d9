//! A page's calculators, which share one clock.

use ti89_core::{Key, Picture};
use ti89_view::Animation;

use crate::action::{Action, Driver, Journal};
use crate::error::Error;
use crate::seat::Seat;
use crate::setup::Setup;

const GIF_SCALE: usize = 2;
const GIF_FRAME_MICROSECONDS: u64 = (Animation::<Vec<u8>>::FRAME_SECONDS * 1e6) as u64;

#[derive(Default)]
pub(crate) struct Desk {
    pub seats: Vec<Seat>,
    driver: Driver,
    /// What has been done since the last journal, if a server follows this run.
    actions: Option<Vec<Action>>,
    recording: Option<Recording>,
}

struct Recording {
    animation: Animation<Vec<u8>>,
    next_picture: u64,
}

impl Desk {
    pub fn new(setups: &[Setup], keeps_journal: bool) -> Result<Self, Error> {
        let seats =
            (setups.iter().enumerate()).map(|(seat, setup)| setup.boot(seat).map(Seat::new));
        Ok(Self {
            seats: seats.collect::<Result<_, _>>()?,
            actions: keeps_journal.then(Vec::new),
            ..Self::default()
        })
    }

    pub fn seat(&mut self, number: usize) -> Result<&mut Seat, Error> {
        Ok((self.seats.get_mut(number)).ok_or("there is no such calculator")?)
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
        let end = self.driver.microseconds + (seconds * 1e6).round() as u64;
        while self.driver.microseconds < end {
            let next_picture = self.recording.as_ref().map(|it| it.next_picture);
            self.act(Action::RunUntil(end.min(next_picture.unwrap_or(end))))?;
            if let Some(recording) = &mut self.recording
                && recording.next_picture == self.driver.microseconds
            {
                recording.animation.add(side_by_side(&self.seats)?)?;
                recording.next_picture += GIF_FRAME_MICROSECONDS;
            }
        }
        self.seats.iter_mut().for_each(Seat::take_events);
        Ok(())
    }

    pub fn start_gif(&mut self) -> Result<(), Error> {
        let Picture { width, height, .. } = side_by_side(&self.seats)?;
        self.recording = Some(Recording {
            animation: Animation::new(Vec::new(), (width, height), GIF_SCALE)?,
            next_picture: self.driver.microseconds + GIF_FRAME_MICROSECONDS,
        });
        Ok(())
    }

    pub fn finish_gif(&mut self) -> Result<Vec<u8>, Error> {
        let recording = self.recording.take().ok_or("nothing is being recorded")?;
        Ok(recording.animation.finish(side_by_side(&self.seats)?)?)
    }

    pub fn take_journal(&mut self) -> Journal {
        let actions = self.actions.as_mut().map(std::mem::take);
        let machines = self.seats.iter().map(|seat| &seat.machine);
        Journal::new(actions.unwrap_or_default(), machines)
    }

    pub fn act(&mut self, action: Action) -> Result<(), Error> {
        let machines = self.seats.iter_mut().map(|seat| &mut seat.machine);
        self.driver.apply(&action, &mut Vec::from_iter(machines))?;
        if let Some(actions) = &mut self.actions {
            actions.push(action);
        }
        Ok(())
    }

    fn seconds(&self) -> f64 {
        self.driver.microseconds as f64 / 1e6
    }
}

fn side_by_side(seats: &[Seat]) -> Result<Picture, Error> {
    let pictures = seats.iter().map(|seat| seat.machine.picture());
    let all = pictures.reduce(|left, right| left.beside(&right));
    Ok(all.ok_or("nothing has been started")?)
}
