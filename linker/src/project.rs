//! Reads a cargo project: which program is meant, and its `[package.metadata.ti89]`.

use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::{Metadata, MetadataCommand, Package, TargetKind};
use serde::Deserialize;
use ti89_file::Name;

use crate::toolchain::output;
use crate::{Error, OptLevel, Request, Target};

/// `[package.metadata.ti89]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct PackageSettings {
    name: Option<String>,
    folder: Option<String>,
    titanium_only: bool,
    /// A number or a string, as in a cargo profile.
    opt_level: Option<serde_json::Value>,
}

/// `[workspace.metadata.ti89]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct WorkspaceSettings {
    /// What a command in the workspace's root builds.
    default_package: Option<String>,
    /// The packages that run on the calculator, in a workspace that has others too.
    packages: Option<Vec<String>>,
}

/// The packages of a cargo workspace that a request is about.
///
/// ```no_run
/// use ti89_linker::{Project, Request};
///
/// for package in Project::open(&Request::default())?.packages() {
///     println!("{} has {} targets", package.name, package.targets.len());
/// }
/// # Ok::<(), ti89_linker::Error>(())
/// ```
pub struct Project {
    /// The workspace's default package comes first.
    packages: Vec<Package>,
    has_default: bool,
    target_dir: PathBuf,
}

/// One program, with everything that its manifest says about it.
pub(crate) struct Selection {
    pub package: String,
    pub manifest: PathBuf,
    /// Never [`Target::Default`].
    pub target: Target,
    /// The stem of its files.
    pub stem: String,
    pub name: Name,
    pub folder: Name,
    /// Cargo would refuse to build it without these.
    pub required_features: Vec<String>,
    pub titanium_only: bool,
    pub opt_level: Option<OptLevel>,
}

impl Project {
    /// Finds the request's package or, if it names none, the calculator packages that a cargo
    /// command in that folder would cover.
    pub fn open(request: &Request) -> Result<Self, Error> {
        let metadata = read_metadata(request.manifest_path.as_deref())?;
        let root_manifest = metadata.workspace_root.join("Cargo.toml");
        let settings: WorkspaceSettings = settings(
            &metadata.workspace_metadata,
            "workspace",
            root_manifest.as_ref(),
        )?;
        let is_default =
            |package: &Package| settings.default_package.as_ref() == Some(&package.name);

        let members = metadata.workspace_packages();
        let mut packages = match &request.package {
            Some(name) => {
                let found = members.iter().find(|package| package.name == name);
                vec![*found.ok_or_else(|| {
                    let names = list(members.iter().map(|package| package.name.as_str()));
                    Error::Project(format!("there is no package {name:?}; there is {names}"))
                })?]
            }
            None => metadata.workspace_default_packages(),
        };
        if let (None, Some(listed)) = (&request.package, &settings.packages) {
            let is_listed = |package: &&Package| listed.contains(&package.name);
            packages.retain(is_listed);
            if packages.is_empty() {
                packages = members.into_iter().filter(is_listed).collect();
            }
        }
        packages.sort_by_key(|package| (!is_default(package), &package.name));

        let target_dir = match &request.target_dir {
            Some(dir) => std::path::absolute(dir).map_err(Error::file("use", dir))?,
            None => metadata.target_directory.clone().into(),
        };
        Ok(Self {
            has_default: packages.first().is_some_and(|package| is_default(package)),
            packages: packages.into_iter().cloned().collect(),
            target_dir,
        })
    }

    /// Cargo's description of each package.
    pub fn packages(&self) -> &[Package] {
        &self.packages
    }

    /// The folder of finished programs: `ti89` in cargo's target folder.
    pub(crate) fn out_dir(&self) -> PathBuf {
        self.target_dir.join("ti89")
    }

    /// Cargo's own target folder. Sharing the host's would make each build undo the other's work.
    pub(crate) fn work_dir(&self) -> PathBuf {
        self.out_dir().join("build")
    }

    pub(crate) fn select(&self, wanted: &Target) -> Result<Selection, Error> {
        let mut candidates =
            (self.packages.iter()).filter_map(|package| Some((package, resolve(package, wanted)?)));
        let (package, target) = candidates.next().ok_or_else(|| self.no_such(wanted))?;
        let is_default = self.has_default && package.id == self.packages[0].id;
        if let (false, Some((other, _))) = (is_default, candidates.next()) {
            return Err(Error::Project(format!(
                "both {} and {} have such a program; choose one with --package",
                package.name, other.name
            )));
        }

        let manifest = PathBuf::from(&package.manifest_path);
        let settings: PackageSettings = settings(&package.metadata, "package", &manifest)?;
        let checked = |key, text: &str| {
            Name::new(text).map_err(|cause| Error::Name {
                key,
                text: text.to_owned(),
                cause,
                manifest: manifest.clone(),
            })
        };
        let stem = target.name().unwrap_or(&package.name).to_owned();
        // Only the package's main program is worth stopping for: the others are rarely sent.
        let name = if resolve(package, &Target::Default).as_ref() == Some(&target) {
            checked("name", settings.name.as_ref().unwrap_or(&stem))?
        } else {
            Name::nearest(&stem)
        };
        let opt_level = settings.opt_level.map(|level| {
            let text = level.as_str().map_or(level.to_string(), String::from);
            (text.parse()).map_err(|why| Error::Project(format!("{}: {why}", manifest.display())))
        });
        let declared = (package.targets.iter())
            .find(|it| Some(&*it.name) == target.name() && it.is_kind(target.kind().into()));
        Ok(Selection {
            required_features: declared.map_or(Vec::new(), |it| it.required_features.clone()),
            package: package.name.to_string(),
            folder: checked("folder", settings.folder.as_deref().unwrap_or("main"))?,
            titanium_only: settings.titanium_only,
            opt_level: opt_level.transpose()?,
            manifest,
            target,
            stem,
            name,
        })
    }

    fn no_such(&self, wanted: &Target) -> Error {
        let packages = list(self.packages.iter().map(|package| package.name.as_str()));
        let problem = match wanted.name() {
            Some(name) => format!("there is no {} {name:?} in {packages}", wanted.kind()),
            None => format!("there is no default program in {packages}"),
        };
        let choices: String = (self.packages.iter().flat_map(targets))
            .filter(|target| matches!(target, Target::Bin(_) | Target::Example(_)))
            .filter_map(|target| Some(format!("\n    --{} {}", target.kind(), target.name()?)))
            .collect();
        Error::Project(match choices.as_str() {
            "" => problem,
            choices => format!("{problem}\nhelp: choose one of{choices}"),
        })
    }
}

/// A cargo command that runs in the manifest's folder, where rustup and cargo look for settings.
pub(crate) fn cargo(manifest: Option<&Path>) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    if let Some(dir) = manifest.and_then(Path::parent) {
        command.current_dir(dir);
    }
    command
}

fn read_metadata(manifest: Option<&Path>) -> Result<Metadata, Error> {
    let manifest = manifest.map(|path| path.canonicalize().map_err(Error::file("read", path)));
    let manifest = manifest.transpose()?;
    let mut command = cargo(manifest.as_deref());
    command.args(["metadata", "--no-deps", "--format-version=1"]);
    if let Some(manifest) = &manifest {
        command.arg("--manifest-path").arg(manifest);
    }
    let json = output(&mut command).map_err(|error| match error {
        Error::Tool { output, .. } => Error::Project(output.trim_start_matches("error: ").into()),
        other => other,
    })?;
    MetadataCommand::parse(json).map_err(|error| Error::Project(error.to_string()))
}

fn settings<T: for<'a> Deserialize<'a> + Default>(
    metadata: &serde_json::Value,
    table: &str,
    manifest: &Path,
) -> Result<T, Error> {
    let settings = metadata
        .get("ti89")
        .map_or(Ok(T::default()), T::deserialize);
    settings.map_err(|error| {
        let manifest = manifest.display();
        Error::Project(format!("{manifest}: [{table}.metadata.ti89]: {error}"))
    })
}

fn targets(package: &Package) -> impl Iterator<Item = Target> {
    package.targets.iter().filter_map(|target| {
        let kind = match target.kind.first()? {
            TargetKind::Bin => Target::Bin,
            TargetKind::Example => Target::Example,
            TargetKind::Test => Target::Test,
            TargetKind::Bench => Target::Bench,
            _ => return None,
        };
        Some(kind(target.name.clone()))
    })
}

/// The target of `package` that `wanted` means, if there is one.
fn resolve(package: &Package, wanted: &Target) -> Option<Target> {
    let has = |wanted: &Target| targets(package).any(|target| target == *wanted);
    let found = match wanted {
        Target::Default => {
            let bins: Vec<_> = (targets(package).filter(|t| matches!(t, Target::Bin(_)))).collect();
            let named = Target::Bin(
                package
                    .default_run
                    .as_ref()
                    .unwrap_or(&package.name)
                    .clone(),
            );
            return bins
                .iter()
                .find(|&bin| bins.len() == 1 || *bin == named)
                .cloned();
        }
        Target::LibTests => package.targets.iter().any(|target| target.is_lib()),
        Target::BinTests(name) => has(&Target::Bin(name.clone())),
        named => has(named),
    };
    found.then(|| wanted.clone())
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.collect::<Vec<_>>().join(", ")
}
