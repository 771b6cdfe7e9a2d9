//! The cargo workspace round a new game. The game joins it, and shares its one copy of the engine:
//! a lock file cannot hold two.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glob::{MatchOptions, Pattern};
use ti89_file::Name;
use ti89_linker::{ENGINE, Project, Request, read_manifest};
use toml_edit::{DocumentMut, Item};

use crate::console::{shown, status};
use crate::{firmware, vendor};

pub struct Workspace {
    folder: PathBuf,
    manifest: DocumentMut,
    /// The game's folder, from the workspace's.
    game: PathBuf,
    /// Cargo cannot describe a workspace that has no member yet.
    project: Option<Project>,
}

impl Workspace {
    /// The workspace that cargo would find from `game`, which does not exist yet.
    pub fn around(game: &Path) -> Result<Option<Self>> {
        let game = resolved(game).with_context(|| format!("cannot create {}", game.display()))?;
        for folder in game.ancestors().skip(1) {
            let path = folder.join("Cargo.toml");
            if !path.is_file() {
                continue;
            }
            let mut workspace = Self {
                folder: folder.into(),
                manifest: read_manifest(&path)?,
                game: game.strip_prefix(folder)?.into(),
                project: None,
            };
            if workspace.manifest.contains_key("workspace") && !workspace.excludes(&workspace.game)
            {
                let request = Request {
                    manifest_path: Some(path),
                    ..Request::default()
                };
                workspace.project = Project::open(&request).ok();
                return Ok(Some(workspace));
            }
        }
        Ok(None)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Not the workspace in which the engine is written, nor one with cargo's first resolver: that
    /// would give the game the features that its macros need on the PC.
    pub fn can_be_joined(&self) -> bool {
        let setting = |table, key| self.manifest.get(table)?.get(key);
        let resolver = setting("workspace", "resolver").or(setting("package", "resolver"));
        let inherited = || setting("workspace", "package")?.get("edition")?.as_str();
        let edition = setting("package", "edition").and_then(|it| it.as_str().or_else(inherited));
        let keeps_features_apart = match resolver {
            Some(resolver) => resolver.as_str() != Some("1"),
            None => edition >= Some("2021"),
        };
        keeps_features_apart && !self.has_package(ENGINE)
    }

    pub fn has_program(&self, name: Name) -> bool {
        (self.project.iter()).any(|project| project.names().contains(&name))
    }

    fn has_package(&self, name: &str) -> bool {
        self.project.iter().any(|project| project.has_package(name))
    }

    pub fn check_room_for(&self, package: &str, name: Name) -> Result<()> {
        let folder = self.folder.display();
        ensure!(
            !self.has_package(package),
            "the workspace in {folder} already has a package `{package}`"
        );
        ensure!(
            !self.has_program(name),
            "the workspace in {folder} already has a program `{name}`"
        );
        Ok(())
    }

    /// Where the workspace has its engine, or will.
    fn engine(&self) -> PathBuf {
        if let Some(engine) = self.project.as_ref().and_then(Project::engine_folder) {
            return engine.into();
        }
        // Another `vendor` may be `cargo vendor`'s, which takes no strangers.
        let usual = self.folder.join("vendor");
        match !usual.exists() || usual.join(ENGINE).exists() {
            true => usual.join(ENGINE),
            false => self.folder.join("ti89-vendor").join(ENGINE),
        }
    }

    /// The path for the game's manifest.
    pub fn engine_from_game(&self) -> String {
        let engine = self.engine();
        match engine.strip_prefix(&self.folder) {
            Ok(inside) => "../".repeat(self.game.iter().count()) + &with_slashes(inside),
            Err(_) => engine.display().to_string(),
        }
    }

    /// Makes the game a member, and gives the workspace an engine if it has none.
    pub fn join(&self, package: &str) -> Result<()> {
        let mut manifest = self.manifest.clone();
        let table = &mut manifest["workspace"];
        let engine = self.engine();
        if let (false, Some(vendor)) = (engine.exists(), engine.parent()) {
            firmware::create_folder(vendor, vendor::write)?;
        }
        if let Some(Ok(vendor)) = engine.parent().map(|it| it.strip_prefix(&self.folder))
            && !self.excludes(vendor)
        {
            append(&mut table["exclude"], &with_slashes(vendor));
        }
        if !self.lists_game() {
            append(&mut table["members"], &with_slashes(&self.game));
        }
        let listed = table
            .get("metadata")
            .and_then(|it| it.get("ti89")?.get("packages"));
        if listed.is_some() {
            append(&mut table["metadata"]["ti89"]["packages"], package);
        }
        self.save(&manifest)?;
        let workspace = shown(&self.folder.join("Cargo.toml"));
        status(
            "Added",
            format_args!("`{package}` to the workspace in {workspace}"),
        );
        Ok(())
    }

    /// For a game that is a workspace of its own, which no pattern of this one may take in.
    pub fn keep_out(&self) -> Result<()> {
        if !self.lists_game() {
            return Ok(());
        }
        let mut manifest = self.manifest.clone();
        append(
            &mut manifest["workspace"]["exclude"],
            &with_slashes(&self.game),
        );
        self.save(&manifest)
    }

    fn save(&self, manifest: &DocumentMut) -> Result<()> {
        vendor::rewrite(&self.folder.join("Cargo.toml"), manifest)
    }

    fn lists_game(&self) -> bool {
        let options = MatchOptions {
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        (self.paths("members"))
            .filter_map(|member| Pattern::new(&with_slashes(&member)).ok())
            .any(|pattern| pattern.matches_with(&with_slashes(&self.game), options))
    }

    fn excludes(&self, path: &Path) -> bool {
        self.paths("exclude").any(|folder| path.starts_with(folder))
    }

    fn paths(&self, key: &str) -> impl Iterator<Item = PathBuf> {
        let list = self.manifest["workspace"].get(key).and_then(Item::as_array);
        list.into_iter().flatten().filter_map(|path| {
            let parts = Path::new(path.as_str()?).components();
            Some(parts.filter(|part| *part != Component::CurDir).collect())
        })
    }
}

fn append(list: &mut Item, text: &str) {
    if let Some(list) = list
        .or_insert(toml_edit::value(toml_edit::Array::new()))
        .as_array_mut()
    {
        list.push(text);
    }
}

fn with_slashes(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")
}

/// An absolute path without links or `..`, for one whose end may not exist.
fn resolved(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Err(_), Some(parent), Some(name)) => Ok(resolved(parent)?.join(name)),
        (found, ..) => found,
    }
}
