//! The variables that a linked program becomes on the calculator.

use ti89_file::{Attribute, CLASSIC_SIZE_LIMIT, FORMAT_SIZE_LIMIT, Name, Variable};

use crate::image::Image;
use crate::project::Selection;
use crate::{Error, SizeReport};

/// The type that the calculator shows for a program's data variables.
pub const DATA_TYPE: &str = "RES";

/// The one to start comes first. `waived` lifts the classic calculators' limit.
pub(crate) fn variables(
    image: &Image<'_>,
    selection: &Selection,
    waived: bool,
) -> Result<Vec<Variable>, Error> {
    check_size(image, selection, waived)?;
    let program = Variable::from_program(selection.folder, selection.name, &image.program()?);
    let mut variables = vec![program];
    for data in image.data()? {
        let name = Name::from_stored(data.name.as_bytes());
        let variable = Variable::from_data(selection.folder, name, DATA_TYPE, data.bytes);
        let mut variable = variable.map_err(|cause| Error::Backend(cause.into()))?;
        // RAM is scarce, and the program reads the archive in place.
        variable.attribute = Attribute::Archived;
        variables.push(variable);
    }
    Ok(variables)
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
