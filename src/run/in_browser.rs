//! `run --web`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use ti89_linker::Project;
use ti89_web::File;

use super::Args;
use crate::web::{self, Edition};

pub fn run(args: &Args) -> Result<ExitCode> {
    let offline = args.build.request()?.offline;
    match web::serve(args.port, || web::wasm(offline), || edition(args))? {}
}

/// The program is loaded here first, so that a bad file or option is reported in the terminal.
fn edition(args: &Args) -> Result<Edition> {
    let program = super::open(args)?;
    let config = program.session.machine.config();
    let (mut game, mut inputs) = match &program.built {
        Some(built) => {
            let request = args.build.request()?;
            let about = Project::open(&request)?.about(&request.target)?;
            let inputs = [about.inputs(), about.manifests.to_vec()].concat();
            (web::built_game(&about, built)?, inputs)
        }
        None => (
            web::game_of_file(&program.file)?,
            vec![program.file.clone()],
        ),
    };
    for path in args.files.iter().skip(1).chain(&args.data) {
        game.files.push(web::calculator_file(path)?);
        inputs.push(path.clone());
    }
    let mut page = web::page(game, config);
    if let Some(path) = args.calculator.os_path(config.model, config.hardware)? {
        let bytes = std::fs::read(&path);
        page.os = Some(File {
            name: path.file_name().unwrap_or_default().display().to_string(),
            bytes: bytes.with_context(|| format!("cannot read {}", path.display()))?,
        });
    }
    let elf = (args.elf.clone()).unwrap_or(program.file.with_extension("elf"));
    Ok(Edition { page, elf, inputs })
}
