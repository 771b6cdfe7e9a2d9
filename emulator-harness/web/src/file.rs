//! The files that a page carries, is given and hands out.

use data_encoding::BASE64;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ti89_core::{Hardware, Model, OsImage};
use ti89_file::{CLASSIC_SIZE_LIMIT, Family, Kind, Variable, VariableFile};

use crate::error::Error;
use crate::model::Calculator;

const OS_EXTENSIONS: [&str; 5] = [".tib", ".89u", ".9xu", ".v2u", ".rom"];

/// A file's name and contents.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct File {
    /// What messages call it.
    pub name: String,
    /// Its contents, which travel as base64.
    #[serde(serialize_with = "to_base64", deserialize_with = "from_base64")]
    pub bytes: Vec<u8>,
}

/// What a file turned out to hold.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Contents {
    /// A program, perhaps with data, and the calculator to try it on.
    Program {
        folder: String,
        name: String,
        calculator: Calculator,
    },
    Data,
    Os {
        calculator: Calculator,
    },
}

impl File {
    /// The file in which `model` takes these variables, named `stem` and the right extension.
    pub(crate) fn of_variables(stem: &str, model: Model, variables: Vec<Variable>) -> Self {
        let extension = match &variables[..] {
            [only] if only.kind == Kind::PROGRAM => model.program_extension(),
            [only] if only.kind == Kind::DATA => model.data_extension(),
            _ => model.group_extension(),
        };
        let family = model.family();
        Self {
            name: format!("{stem}.{extension}"),
            bytes: VariableFile { family, variables }.to_bytes(),
        }
    }

    pub(crate) fn read(&self) -> Result<VariableFile, Error> {
        Ok(VariableFile::from_file_or_backup(&self.bytes)
            .map_err(|error| error.in_file(&self.name))?)
    }

    pub(crate) fn os(&self) -> Result<OsImage, Error> {
        Ok(OsImage::from_bytes(&self.name, &self.bytes)?)
    }

    /// The contents decide. The name only chooses which complaint a bad file gets.
    pub(crate) fn inspect(&self) -> Result<Contents, Error> {
        let name = self.name.to_lowercase();
        let file = match (self.os(), self.read()) {
            (_, Ok(file)) => file,
            (Ok(os), _) => {
                let calculator = Calculator::new(os.model(), os.default_hardware());
                return Ok(Contents::Os { calculator });
            }
            (Err(error), _) if OS_EXTENSIONS.iter().any(|it| name.ends_with(it)) => {
                return Err(error);
            }
            (_, Err(error)) => return Err(error),
        };
        let Some(program) = file.variables.iter().find(|it| it.kind == Kind::PROGRAM) else {
            return Ok(Contents::Data);
        };
        let (model, hardware) = match (file.family, Model::of_path(name.as_ref())) {
            (Family::Ti89, _) if program.size() > CLASSIC_SIZE_LIMIT => {
                (Model::Ti89, Hardware::Hw3)
            }
            (Family::Ti89, _) => (Model::Ti89, Hardware::Hw2),
            (_, named) => (named.unwrap_or(Model::Ti92Plus), Hardware::Hw2),
        };
        Ok(Contents::Program {
            folder: program.folder.to_string(),
            name: program.name.to_string(),
            calculator: Calculator::new(model, hardware),
        })
    }
}

/// The variables of all these files. Of two with one name, the later stays.
pub(crate) fn variables_of(files: &[File]) -> Result<Vec<Variable>, Error> {
    let mut variables: Vec<Variable> = Vec::new();
    for file in files {
        let later = file.read()?.variables;
        let names = std::collections::HashSet::<_>::from_iter(later.iter().map(Variable::path));
        variables.retain(|variable| !names.contains(&variable.path()));
        variables.extend(later);
    }
    Ok(variables)
}

fn to_base64<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64.encode(bytes))
}

fn from_base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    let text = String::deserialize(deserializer)?;
    (BASE64.decode(text.as_bytes())).map_err(serde::de::Error::custom)
}
