//! The variables that a linked program becomes on the calculator.

use ti89_file::{Attribute, CLASSIC_SIZE_LIMIT, FORMAT_SIZE_LIMIT, Name, Program, Variable};

use crate::backend::Part;
use crate::image::Image;
use crate::launcher::{self, LAUNCHER_SIZE_LIMIT};
use crate::project::Selection;
use crate::{Error, SizeReport};

/// The type that the calculator shows for a program's data variables.
pub const DATA_TYPE: &str = "RES";

/// The one to start comes first. `waived` lifts the classic calculators' limit.
pub(crate) fn variables(
    image: &Image<'_>,
    launcher: Option<&Image<'_>>,
    selection: &Selection,
    waived: bool,
) -> Result<Vec<Variable>, Error> {
    let data = image.data()?;
    let (program, code) = match launcher {
        Some(launcher) => launched(image, launcher, selection, data.len(), waived)?,
        None => {
            check_size(image, selection, waived)?;
            (image.program()?, Vec::new())
        }
    };
    let mut variables = vec![Variable::from_program(
        selection.folder,
        selection.name,
        &program,
    )];
    // Code comes first, for a full archive: in RAM it would take its room twice.
    for part in code {
        variables.push(archived(
            selection,
            part.name,
            &[part.checksum(), part.contents()].concat(),
        )?);
    }
    for data in data {
        variables.push(archived(
            selection,
            Name::from_stored(data.name.as_bytes()),
            data.bytes,
        )?);
    }
    Ok(variables)
}

/// RAM is scarce, and programs read the archive in place.
fn archived(selection: &Selection, name: Name, bytes: &[u8]) -> Result<Variable, Error> {
    let variable = Variable::from_data(selection.folder, name, DATA_TYPE, bytes);
    let mut variable = variable.map_err(|cause| Error::Backend(cause.into()))?;
    variable.attribute = Attribute::Archived;
    Ok(variable)
}

/// The launcher for this program, and the parts that it loads.
fn launched(
    image: &Image<'_>,
    launcher: &Image<'_>,
    selection: &Selection,
    data_variables: usize,
    waived: bool,
) -> Result<(Program, Vec<Part>), Error> {
    let parts = launcher::parts(image, selection.name, data_variables)?;
    match launcher::with_plan(launcher, image, &parts, waived)? {
        Some(planned) if waived || image.length() <= LAUNCHER_SIZE_LIMIT => {
            Ok((launcher.program_with(planned)?, parts))
        }
        _ => Err(Error::OverLauncherLimit {
            name: selection.stem.clone(),
            size: image.length(),
            limit: LAUNCHER_SIZE_LIMIT,
            report: SizeReport::of(image),
        }),
    }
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
