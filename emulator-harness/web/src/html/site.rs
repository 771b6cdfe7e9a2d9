//! The front page of a site of games.

use super::page::Link;
use super::template::{escape, fill, icon, page_file};

/// One game of a [`Site`].
#[derive(Clone, Debug)]
pub struct Card {
    /// Its title, and the address of its page.
    pub link: Link,
    /// A sentence about it.
    pub description: String,
    /// The address of a screenshot.
    pub picture: String,
}

/// A page of links to games.
#[derive(Clone, Debug)]
pub struct Site {
    /// Its heading.
    pub title: String,
    /// Links to other parts of the site, such as a manual.
    pub links: Vec<Link>,
    /// The programs, which are shown large.
    pub programs: Vec<Card>,
    /// The examples, which are shown small.
    pub examples: Vec<Card>,
}

impl Site {
    /// The whole file.
    pub fn to_html(&self) -> String {
        let style = [page_file!("theme.css"), page_file!("site.css")].concat();
        fill(
            page_file!("site.html"),
            &[
                ("title", &escape(&self.title)),
                ("icon", &icon()),
                ("style", &format!("<style>\n{style}</style>")),
                ("links", &String::from_iter(self.links.iter().map(link))),
                (
                    "programs",
                    &String::from_iter(self.programs.iter().map(card)),
                ),
                (
                    "examples",
                    &String::from_iter(self.examples.iter().map(card)),
                ),
            ],
        )
    }
}

fn link(link: &Link) -> String {
    let (address, text) = (escape(&link.address), escape(&link.text));
    format!(r#"<a class="button" href="{address}">{text}</a>"#)
}

fn card(card: &Card) -> String {
    fill(
        page_file!("card.html"),
        &[
            ("address", &escape(&card.link.address)),
            ("title", &escape(&card.link.text)),
            ("description", &escape(&card.description)),
            ("picture", &escape(&card.picture)),
        ],
    )
}
