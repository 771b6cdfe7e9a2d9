//! The `send` command: hands a file to TiLP.

mod names;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use ti89_file::{CLASSIC_SIZE_LIMIT, Model, VariableFile};

use crate::build::{self, BuildArgs};
use crate::calculator::Calculator;
use names::NewNames;

#[derive(clap::Args)]
pub struct Args {
    /// The file to send; otherwise the project is built
    file: Option<PathBuf>,
    /// The calculator [default: by the file's extension, or ti89]
    #[arg(long, value_name = "MODEL", ignore_case = true)]
    to: Option<Calculator>,
    /// The cable [default: usb for the Titanium, otherwise silver]
    #[arg(long, ignore_case = true)]
    cable: Option<Cable>,
    /// TiLP's number for the port
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    port: u8,
    /// Do not ask before sending a name for the first time
    #[arg(short, long)]
    yes: bool,
    #[command(flatten)]
    build: BuildArgs,
}

impl Calculator {
    fn tilp_name(self) -> &'static str {
        match self {
            Self::Ti89 => "ti89",
            Self::Titanium => "ti89t",
            Self::Ti92Plus => "ti92+",
            Self::V200 => "v200",
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Cable {
    /// The Titanium's mini-USB cable
    Usb,
    /// SilverLink, from USB to the 2.5 mm jack
    Silver,
    /// The black serial cable
    Black,
    /// The gray serial cable
    Gray,
}

impl Cable {
    fn tilp_name(self) -> &'static str {
        match self {
            Self::Usb => "DirectLink",
            Self::Silver => "SilverLink",
            Self::Black => "BlackLink",
            Self::Gray => "GrayLink",
        }
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let calculator = args
        .to
        .unwrap_or(match args.file.as_deref().and_then(Model::of_path) {
            Some(Model::Ti92Plus) => Calculator::Ti92Plus,
            Some(Model::Voyage200) => Calculator::V200,
            _ if args.cable == Some(Cable::Usb) => Calculator::Titanium,
            _ => Calculator::Ti89,
        });
    let cable = match (args.cable, calculator) {
        (Some(Cable::Usb) | None, Calculator::Titanium) => Cable::Usb,
        (Some(Cable::Usb), _) => bail!("only the Titanium has a USB socket: use `--cable silver`"),
        (cable, _) => cable.unwrap_or(Cable::Silver),
    };
    let path = match &args.file {
        Some(path) => path.clone(),
        None => {
            let mut request = args.build.request()?;
            request.models.push(calculator.model());
            build::build(&request)?.file_for(calculator.model())
        }
    };
    let file = check(&path, calculator)?;
    let new_names = NewNames::of(&file, calculator.tilp_name())?;
    if !args.yes {
        new_names.confirm()?;
    }

    eprintln!(
        "Sending {} over the {} cable",
        path.display(),
        cable.tilp_name()
    );
    let output = Command::new("tilp")
        .arg(format!("--calc={}", calculator.tilp_name()))
        .arg(format!("--cable={}", cable.tilp_name()))
        .arg(format!("--port={}", args.port))
        .args(["--no-gui", "--silent"])
        // Absolute, so that no name reads as an option.
        .arg(std::path::absolute(&path)?)
        .env("LANGUAGE", "en")
        .stdin(Stdio::null())
        .output()
        .map_err(explain_missing_program)?;
    let log = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    // TiLP exits with 0 after some refusals, and only its log tells.
    if !output.status.success() || log.contains("[Error]") {
        eprintln!("{}", log.trim_end());
        bail!(
            "TiLP could not send the file; its log is above. Check that:\n  \
             - the cable is a {}, pushed fully in at both ends (see --to and --cable)\n  \
             - the calculator is on, at its home screen\n  \
             - no locked or archived variable has the same name\n  \
             - you may use the device: on Linux, plug it in again after installing TiLP",
            cable.tilp_name()
        );
    }
    new_names.remember();
    match file.program() {
        Ok((program, _)) => eprintln!("Sent. On the calculator, enter {}()", program.path()),
        Err(_) => eprintln!("Sent."),
    }
    Ok(ExitCode::SUCCESS)
}

/// Reads the file, so that nothing damaged reaches a calculator.
fn check(path: &Path, calculator: Calculator) -> Result<VariableFile> {
    let file = VariableFile::open(path)?;
    let is_backup = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("tig"));
    (is_backup || Model::of_path(path).is_some())
        .then_some(())
        .with_context(|| {
            let extension = calculator.model().program_extension();
            format!(
                "{}: TiLP needs an extension such as .{extension}",
                path.display()
            )
        })?;
    if let Ok((program, _)) = file.program()
        && program.size() > CLASSIC_SIZE_LIMIT
        && calculator != Calculator::Titanium
    {
        eprintln!(
            "warning: the program takes {} bytes; AMS 2.04 to 2.09 start none over \
             {CLASSIC_SIZE_LIMIT}",
            program.size()
        );
    }
    Ok(file)
}

fn explain_missing_program(error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::NotFound => anyhow::anyhow!(
            "`send` needs TiLP, and there is no `tilp` on the PATH. On Debian or Ubuntu:\n\n    \
             sudo apt install tilp2\n\n\
             TI Connect can send the same file."
        ),
        _ => anyhow::Error::new(error).context("cannot run `tilp`"),
    }
}
