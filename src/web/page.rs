//! Makes a page for a program.

use std::path::Path;

use anyhow::Result;
use ti89_file::VariableFile;
use ti89_harness::{Config, Hardware};
use ti89_linker::{About, Artifacts};
use ti89_web::{Calculator, File, Game, Page};

/// Reads any file of variables, such as a backup in a ZIP archive, into one that a page can read.
pub fn calculator_file(path: &Path) -> Result<File> {
    Ok(File {
        name: path.file_name().unwrap_or_default().display().to_string(),
        bytes: VariableFile::open(path)?.to_bytes(),
    })
}

pub fn built_game(about: &About, built: &Artifacts) -> Result<Game> {
    let name = about.target.name().unwrap_or_default();
    Ok(Game {
        // Players' saves are stored under this, so its form must never change.
        id: format!("{}/{name}", about.package),
        title: about.title.clone(),
        description: about.description.clone(),
        files: vec![calculator_file(&built.file)?],
        titanium_only: built.titanium_only,
    })
}

/// Shares its saves with the same program when that is dropped on a page.
pub fn game_of_file(path: &Path) -> Result<Game> {
    let program = VariableFile::open(path)?.program()?.0.path();
    Ok(Game {
        id: format!("file:{program}"),
        title: path.file_stem().unwrap_or_default().display().to_string(),
        description: String::new(),
        files: vec![calculator_file(path)?],
        titanium_only: false,
    })
}

/// A page that starts `game` on this calculator.
pub fn page(game: Game, config: &Config) -> Page {
    Page {
        game,
        calculators: vec![Calculator::new(config.model, config.hardware)],
        options: config.into(),
        os: None,
        sources: Vec::new(),
        home: None,
        build: None,
    }
}

/// A page that starts a program on the usual calculator for it, and that calculator.
pub fn page_of_build(about: &About, built: &Artifacts) -> Result<(Page, Config)> {
    let mut config = match built.titanium_only {
        true => Config::on(Hardware::Hw3),
        false => Config::default(),
    };
    config.waive_size_limit = built.size_limit_waived;
    Ok((page(built_game(about, built)?, &config), config))
}

/// Replaces a file all at once.
pub fn write(path: &Path, html: &str) -> Result<()> {
    Ok(ti89_linker::write_file(path, html.as_bytes())?)
}
