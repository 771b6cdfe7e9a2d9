//! What the manifests say: our two tables, and the release profile.

use std::path::Path;

use cargo_metadata::{Metadata, Package};
use serde::Deserialize;

use super::cargo;
use crate::toolchain::output;
use crate::{Error, OptLevel, files};

/// A number or a string, as in a cargo profile.
type Level = serde_json::Value;

/// `[package.metadata.ti89]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PackageSettings {
    pub title: Option<String>,
    pub site: Option<bool>,
    pub picture_keys: Option<String>,
    pub linked: Vec<String>,
    pub name: Option<String>,
    pub folder: Option<String>,
    pub titanium_only: bool,
    pub data_variables: Option<bool>,
    opt_level: Option<Level>,
}

/// `[workspace.metadata.ti89]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct WorkspaceSettings {
    /// What a command in the workspace's root builds.
    pub default_package: Option<String>,
    /// The packages that run on the calculator, in a workspace that has others too.
    pub packages: Option<Vec<String>>,
    /// For a workspace whose release profile is meant for the PC.
    opt_level: Option<Level>,
}

impl PackageSettings {
    pub fn of(package: &Package) -> Result<Self, Error> {
        table(&package.metadata, "package", package.manifest_path.as_ref())
    }

    pub fn folder(&self) -> &str {
        self.folder.as_deref().unwrap_or("main")
    }

    /// The level that the package in `manifest` asks for, in the workspace of `root`.
    pub fn opt_level(
        &self,
        manifest: &Path,
        workspace: &WorkspaceSettings,
        root: &Path,
    ) -> Result<OptLevel, Error> {
        let of_package = self.opt_level.as_ref().map(|it| level(it, manifest));
        let of_package = of_package.transpose()?;
        if let Some(of_workspace) = &workspace.opt_level {
            return of_package.map_or_else(|| level(of_workspace, root), Ok);
        }
        let of_profile = match of_package {
            None => configured_level(manifest).map_or_else(|| profile_level(root), Some),
            Some(_) if manifest == root => profile_level(root),
            Some(_) => None,
        };
        let Some((of_profile, source)) = of_profile else {
            return Ok(of_package.unwrap_or_default());
        };
        let of_profile = parse(&of_profile).map_err(|why| {
            Error::Project(format!(
                "{source}: [profile.release]: {why}\nhelp: if that profile is meant for the PC, \
                 set `opt-level = \"s\"` under [workspace.metadata.ti89]"
            ))
        })?;
        if let Some(unused) = of_package.filter(|&level| level != of_profile) {
            eprintln!(
                "warning: {source} sets the opt-level twice; [profile.release]'s {of_profile} \
                 holds, and not [package.metadata.ti89]'s {unused}"
            );
        }
        Ok(of_profile)
    }
}

impl WorkspaceSettings {
    pub fn of(metadata: &Metadata, root: &Path) -> Result<Self, Error> {
        table(&metadata.workspace_metadata, "workspace", root)
    }
}

/// The release profile's level in cargo's configuration or environment, and where that is.
fn configured_level(manifest: &Path) -> Option<(Level, String)> {
    let mut cargo = cargo(Some(manifest));
    cargo.args(["config", "get", "-Zunstable-options", "--format=json-value"]);
    cargo.arg("profile.release.opt-level");
    let json = output(cargo.env("RUSTC_BOOTSTRAP", "1")).ok()?;
    Some((json.parse().ok()?, "cargo's configuration".into()))
}

/// The release profile's level in the workspace's manifest, and where that is.
fn profile_level(root: &Path) -> Option<(Level, String)> {
    // Cargo has just read this file.
    let manifest = files::read_manifest(root).ok()?;
    let level = manifest.get("profile")?.get("release")?.get("opt-level")?;
    let level = (level.as_str().map(Level::from)).or(level.as_integer().map(Level::from))?;
    Some((level, root.display().to_string()))
}

fn level(level: &Level, manifest: &Path) -> Result<OptLevel, Error> {
    parse(level).map_err(|why| Error::Project(format!("{}: {why}", manifest.display())))
}

fn parse(level: &Level) -> Result<OptLevel, String> {
    level.as_str().map_or(level.to_string(), From::from).parse()
}

fn table<T: for<'a> Deserialize<'a> + Default>(
    metadata: &serde_json::Value,
    table: &str,
    manifest: &Path,
) -> Result<T, Error> {
    let settings = metadata.get("ti89").map(T::deserialize);
    settings.unwrap_or(Ok(T::default())).map_err(|error| {
        let manifest = manifest.display();
        Error::Project(format!("{manifest}: [{table}.metadata.ti89]: {error}"))
    })
}
