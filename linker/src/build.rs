//! The whole road from a request to its files.

use std::fs;
use std::path::{Path, PathBuf};

use ti89_file::{CLASSIC_SIZE_LIMIT, FORMAT_SIZE_LIMIT, Model, Variable, VariableFile};

use crate::backend;
use crate::cargo::{self, Profile};
use crate::files::hash;
use crate::image::Image;
use crate::project::Selection;
use crate::toolchain::Tools;
use crate::{Artifacts, Error, Project, Request, SizeReport, Target, engine, files};

/// Compiles and links one program, and writes its `.89z` and its ELF.
///
/// Builds may run at the same time, in threads or processes. A failed one writes neither file.
pub fn build(request: &Request) -> Result<Artifacts, Error> {
    let project = Project::open(request)?;
    project.check_engine()?;
    let selection = project.select(&request.target)?;
    let tools = Tools::for_manifest(&selection.manifest, request.offline)?;
    let profile = Profile::new(request, selection.opt_level);

    let work_dir = project.work_dir();
    let slot = work_dir.join("link").join(slot_name(&selection, profile));
    let _lock = files::lock(&slot.with_added_extension("lock"))?;
    let ir = {
        // Cargo gives programs of one name the same file, whatever their package or profile.
        let _lock = files::lock(&work_dir.join("compile.lock"))?;
        let compiled = cargo::compile(&project, &selection, request, profile, &tools)?;
        let ir = files::read(&compiled.ir)?;
        if let Some(folder) = &compiled.engine {
            engine::check_symbols(folder, &ir)?;
        }
        ir
    };
    let size_limit_waived = request.debug || request.waive_size_limit;
    let options = backend::Options {
        debug: profile.debug,
        size_limit: match size_limit_waived || selection.titanium_only {
            _ if request.smallest => 0,
            _ if profile.opt_level == crate::OptLevel::MinSize => 0,
            true => FORMAT_SIZE_LIMIT,
            false => CLASSIC_SIZE_LIMIT,
        },
        passes: request.passes.with_environment().map_err(Error::Project)?,
    };
    let (linked, elf) = link(&ir, &slot, options, &tools)?;

    let image = Image::read(&linked, &elf)?;
    check_size(&image, &selection, size_limit_waived)?;
    let variable = Variable::from_program(selection.folder, selection.name, &image.program()?);

    let out_dir = request.out_dir.clone();
    let out_dir = out_dir.unwrap_or_else(|| project.out_dir().join(&selection.subfolder));
    let path = |extension| out_dir.join(format!("{}.{extension}", selection.stem));
    files::write(&path("elf"), &elf)?;
    for model in Model::ALL {
        let path = path(model.program_extension());
        // A file left by an earlier request must not fall behind the ELF beside it.
        if model == Model::Ti89 || request.models.contains(&model) || path.exists() {
            files::write(
                &path,
                &VariableFile::single(model.family(), variable.clone()).to_bytes(),
            )?;
        }
    }
    Ok(Artifacts {
        file: path(Model::Ti89.program_extension()),
        elf: path("elf"),
        name: selection.name,
        folder: selection.folder,
        size: image.size(),
        size_limit_waived,
        titanium_only: selection.titanium_only,
    })
}

/// Where a program's intermediate files go. They stay, for the next build and for the curious.
fn slot_name(selection: &Selection, profile: Profile) -> PathBuf {
    let is_tests = matches!(selection.target, Target::BinTests(_));
    let tests = if is_tests { "-tests" } else { "" };
    let debug = if profile.debug { "-debug" } else { "" };
    let (kind, stem) = (selection.target.kind(), &selection.stem);
    Path::new(&selection.package).join(format!("{kind}-{stem}{tests}{debug}"))
}

/// Runs the back end in `dir`, unless its last run there had the same input. Returns the ELF.
fn link(
    ir: &[u8],
    dir: &Path,
    options: backend::Options,
    tools: &Tools,
) -> Result<(PathBuf, Vec<u8>), Error> {
    let [ir_path, elf_path, stamp_path] =
        ["program.ll", "program.elf", "stamp"].map(|n| dir.join(n));
    // The back end is part of this executable.
    let linker = (std::env::current_exe()
        .and_then(fs::metadata)
        .and_then(|exe| exe.modified()))
    .ok();
    let input = hash((ir, options, tools.identity(), linker));
    let stamp = |elf: &[u8]| hash((input, elf)).to_le_bytes();
    if let (Ok(elf), Ok(recorded)) = (fs::read(&elf_path), fs::read(&stamp_path))
        && recorded == stamp(&elf)
    {
        return Ok((elf_path, elf));
    }

    files::write(&ir_path, ir)?;
    backend::link(&ir_path, tools, options, &elf_path)?;
    let elf = files::read(&elf_path)?;
    files::write(&stamp_path, &stamp(&elf))?;
    Ok((elf_path, elf))
}

fn check_size(image: &Image<'_>, selection: &Selection, waived: bool) -> Result<(), Error> {
    let (name, size) = (selection.stem.clone(), image.size());
    if size > FORMAT_SIZE_LIMIT {
        let report = SizeReport::of(image);
        Err(Error::OverFormatLimit { name, size, report })
    } else if size > CLASSIC_SIZE_LIMIT && !waived && !selection.titanium_only {
        Err(Error::OverClassicLimit {
            name,
            size,
            report: SizeReport::of(image),
            manifest: selection.manifest.clone(),
        })
    } else {
        Ok(())
    }
}
