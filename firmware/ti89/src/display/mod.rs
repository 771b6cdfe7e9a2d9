//! Four grays, and the two kinds of loop that draw them.

mod copying;
mod exchange;
mod flipping;
mod launch_screen;
mod planes;
mod power;
mod scene;
mod screen;
mod steps;

pub use scene::Picture;
pub use screen::Display;
pub use steps::Steps;
