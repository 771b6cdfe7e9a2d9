//! Serves a page on the loopback interface, and builds it again when its sources change.

use std::hash::{BuildHasher, RandomState};
use std::io::{IsTerminal, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};
use ti89_harness::debug::printable;
use ti89_web::Page;
use tiny_http::{Header, Method, Request, Response, Server};

use super::follower::{Follower, Report};
use super::watch::{wait_for_change, with_folders};
use crate::console::status;

/// A browser keeps saves apart by port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 8989;
/// Room for an OS image and a full calculator, in base64, several times over.
const LARGEST_REPORT: u64 = 64 << 20;

/// One build of a page.
pub struct Edition {
    pub page: Page,
    /// The ELF files of its programs.
    pub elves: Vec<PathBuf>,
    /// The files that it was made from.
    pub inputs: Vec<PathBuf>,
}

/// What the server has to give.
struct Served {
    html: String,
    /// Changes with the page, and with each start of the server.
    build: String,
    elves: Vec<PathBuf>,
    /// Why the latest build failed.
    failure: Option<String>,
}

/// Serves what `make` gives until the process is ended. Only the first `make` has to succeed.
pub fn serve(
    port: Option<u16>,
    wasm: impl FnOnce() -> Result<Vec<u8>>,
    make: impl Fn() -> Result<Edition>,
) -> Result<std::convert::Infallible> {
    let listener = listen(port)?;
    let mut build_start = SystemTime::now();
    let Edition {
        page,
        elves,
        mut inputs,
    } = make()?;
    let (wasm, hasher) = (wasm()?, RandomState::new());
    let prepare = |mut page: Page, elves| {
        let build = format!("{:016x}", hasher.hash_one((&page.game, &page.seats)));
        page.build = Some(build.clone());
        let (html, failure) = (page.to_html(&wasm), None);
        Served {
            html,
            build,
            elves,
            failure,
        }
    };
    let served = Arc::new(Mutex::new(prepare(page, elves)));
    answer_in_background(listener, served.clone())?;

    let mut watched = inputs.clone();
    loop {
        wait_for_change(&watched, build_start);
        build_start = SystemTime::now();
        match make() {
            Ok(edition) => {
                inputs = edition.inputs;
                watched = inputs.clone();
                let next = prepare(edition.page, edition.elves);
                *lock(&served) = next;
            }
            Err(error) => {
                watched = with_folders(&inputs);
                eprintln!("error: {}", printable(&format!("{error:#}")));
                lock(&served).failure = error.to_string().lines().next().map(str::to_owned);
            }
        }
    }
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port).with_context(|| format!("cannot serve on port {port}")),
        None => bind(USUAL_PORT).or_else(|_| {
            eprintln!("note: port {USUAL_PORT} is taken, and the saves made there stay there");
            bind(0).context("cannot serve on 127.0.0.1")
        }),
    }
}

fn answer_in_background(listener: TcpListener, served: Arc<Mutex<Served>>) -> Result<()> {
    let address = format!("http://{}/", listener.local_addr()?);
    let server = Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
    std::thread::spawn(move || {
        let mut follower = Follower::default();
        for mut request in server.incoming_requests() {
            let (code, kind, body) = answer(&mut request, &served, &mut follower);
            let mut response = Response::from_string(body).with_status_code(code);
            for (name, value) in [("Content-Type", kind), ("Cache-Control", "no-store")] {
                response.add_header(Header::from_bytes(name, value).expect("they are ASCII"));
            }
            // The tab may have been closed.
            let _ = request.respond(response);
        }
    });
    status("Serving", format_args!("{address} until Ctrl-C"));
    if std::io::stderr().is_terminal() {
        // Where no browser opens, the address has been printed.
        let _ = open::that_detached(address);
    }
    Ok(())
}

/// The status, the type and the body of the response.
fn answer(
    request: &mut Request,
    served: &Mutex<Served>,
    follower: &mut Follower,
) -> (u16, &'static str, String) {
    let refusal = |code, why: &str| (code, "text/plain; charset=utf-8", format!("{why}\n"));
    if !is_from_own_page(request) {
        return refusal(
            403,
            "this server answers only its own page, on this computer",
        );
    }
    match (request.method(), request.url().split('?').next()) {
        (Method::Get | Method::Head, Some("/")) => {
            (200, "text/html; charset=utf-8", lock(served).html.clone())
        }
        (Method::Post, Some("/report")) => {
            let body = std::io::BufReader::new(request.as_reader().take(LARGEST_REPORT));
            let reports: Vec<Report> = match serde_json::from_reader(body) {
                Ok(reports) => reports,
                Err(error) => return refusal(400, &error.to_string()),
            };
            let elves = lock(served).elves.clone();
            for report in reports {
                follower.follow(report, &elves);
            }
            let Served { build, failure, .. } = &*lock(served);
            let state = serde_json::json!({ "build": build, "failure": failure });
            (200, "application/json", state.to_string())
        }
        _ => refusal(404, "there is only the page at /"),
    }
}

/// Any site that is open in the browser can send requests here, or point a name of its own here.
fn is_from_own_page(request: &Request) -> bool {
    let header = |name| {
        let found = request.headers().iter().find(|it| it.field.equiv(name));
        found.map(|it| it.value.as_str())
    };
    let host = header("Host").unwrap_or_default();
    let name = host.split(':').next().unwrap_or_default();
    ["127.0.0.1", "localhost"].contains(&name)
        && header("Origin").is_none_or(|origin| origin == format!("http://{host}"))
}

fn lock(served: &Mutex<Served>) -> std::sync::MutexGuard<'_, Served> {
    served.lock().expect("nothing panics while it is held")
}
