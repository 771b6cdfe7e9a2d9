//! The calculator at the far end of the cable.

use crate::{Cable, KeyScript, Machine, Message, Picture, Session};

/// A second calculator, for [`Viewer::watch_linked`](crate::viewer::Viewer::watch_linked).
pub struct Partner {
    pub(crate) session: Session,
    pub(crate) cable: Cable,
}

impl Partner {
    /// One that plays these keys.
    pub fn new(mut session: Session, keys: Option<&KeyScript>) -> Result<Self, crate::Error> {
        keys.map_or(Ok(()), |keys| session.machine.play(keys))?;
        let cable = Cable::default();
        Ok(Self { session, cable })
    }

    /// The calculator.
    pub fn machine(&self) -> &Machine {
        &self.session.machine
    }

    pub(crate) fn take_messages(&mut self) -> impl Iterator<Item = Message> + use<> {
        self.session
            .take_messages()
            .into_iter()
            .map(Message::of_partner)
    }

    pub(crate) fn finish(&mut self) -> impl Iterator<Item = Message> + use<> {
        self.session.note_status_line();
        self.session.finish().into_iter().map(Message::of_partner)
    }
}

/// The screen, with the partner's beside it.
pub(crate) fn picture(machine: &Machine, partner: Option<&Partner>) -> Picture {
    match partner {
        Some(partner) => machine.picture().beside(&partner.session.machine.picture()),
        None => machine.picture(),
    }
}
