//! `run --web`.

use std::process::ExitCode;

use anyhow::Result;
use ti89_harness::Config;
use ti89_linker::Project;
use ti89_web::Seat;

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
        game.files.push(web::file(path)?);
        inputs.push(path.clone());
    }
    let mut page = web::page(game, config);
    page.seats = vec![seat(args, config)?];
    let elf = args.elf.clone();
    let mut elves = vec![elf.unwrap_or(program.file.with_extension("elf"))];
    if let Some(partner) = super::partner(args, &program)? {
        let paths = &args.link.link_file;
        let files = paths.iter().map(|path| web::file(path));
        page.seats.push(Seat {
            files: Some(files.collect::<Result<_>>()?).filter(|_| !paths.is_empty()),
            ..seat(args, partner.machine().config())?
        });
        elves.extend(paths.first().map(|path| path.with_extension("elf")));
        inputs.extend_from_slice(paths);
    }
    Ok(Edition {
        page,
        elves,
        inputs,
    })
}

fn seat(args: &Args, config: &Config) -> Result<Seat> {
    let os = args.calculator.os_path(config.model, config.hardware)?;
    Ok(Seat {
        os: os.map(|path| web::file(&path)).transpose()?,
        ..web::seat(config)
    })
}
