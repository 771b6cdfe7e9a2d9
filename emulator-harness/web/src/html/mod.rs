//! Writes the pages, from the files in `page`.

mod page;
mod site;
mod template;

pub use page::{Game, Link, Page, Seat, Source};
pub use site::{Card, Site};
