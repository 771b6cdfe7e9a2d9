//! A GDB remote stub. It never blocks for long, so any viewer keeps working under the debugger.

mod target;

use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use gdbstub::common::Signal;
use gdbstub::conn::Connection;
use gdbstub::stub::state_machine::GdbStubStateMachine;
use gdbstub::stub::{DisconnectReason, GdbStub, SingleThreadStopReason};

pub(crate) use target::Debuggee;

type Stop = SingleThreadStopReason<u32>;
type Stub = GdbStubStateMachine<'static, Debuggee, Link>;

/// How long a stopped program waits for GDB before the viewer gets its turn.
const PATIENCE: Duration = Duration::from_millis(10);

/// What GDB wants of the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wish {
    Wait,
    Run,
    Detach,
    Kill,
}

pub(crate) struct Server {
    /// Closed once GDB is there.
    listener: Option<TcpListener>,
    connection: Option<(TcpStream, Stub)>,
}

impl Server {
    /// Listens on loopback only: the protocol has no authentication. Port 0 takes any free port.
    pub(crate) fn listen(port: u16) -> io::Result<(Self, u16)> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port();
        let server = Self {
            listener: Some(listener),
            connection: None,
        };
        Ok((server, port))
    }

    /// Tells GDB of any stop, and answers what it has sent.
    pub(crate) fn serve(&mut self, debuggee: &mut Debuggee) -> io::Result<Wish> {
        let Some((mut socket, mut stub)) = self.connection.take() else {
            self.accept(debuggee)?;
            return Ok(Wish::Wait);
        };
        stub = match stub {
            Stub::Running(running) => match debuggee.take_stop() {
                Some(stop) => running.report_stop(debuggee, stop).map_err(failure)?,
                None => running.into(),
            },
            other => other,
        };

        let mut received = [0; 4096];
        let count = match stub {
            Stub::Disconnected(_) => 0,
            _ => receive(&mut socket, &mut received, matches!(stub, Stub::Idle(_)))?,
        };
        for &byte in &received[..count] {
            stub = feed(stub, debuggee, byte)?;
        }

        let (wish, link) = match &mut stub {
            Stub::Idle(idle) => (Wish::Wait, idle.borrow_conn()),
            Stub::Running(running) => (Wish::Run, running.borrow_conn()),
            Stub::CtrlCInterrupt(interrupt) => (Wish::Wait, interrupt.borrow_conn()),
            Stub::Disconnected(gone) => match gone.get_reason() {
                DisconnectReason::Kill => (Wish::Kill, gone.borrow_conn()),
                _ => (Wish::Detach, gone.borrow_conn()),
            },
        };
        if wish == Wish::Kill {
            // gdbstub leaves `vKill` unanswered, which GDB reports as an error.
            link.write_all(b"$OK#9a")?;
        }
        link.flush()?;
        self.connection = Some((socket, stub));
        Ok(wish)
    }

    fn accept(&mut self, debuggee: &mut Debuggee) -> io::Result<()> {
        let Some(listener) = &self.listener else {
            return Err(ErrorKind::NotConnected.into());
        };
        match listener.accept() {
            Ok((socket, _)) => {
                socket.set_nodelay(true)?;
                socket.set_read_timeout(Some(PATIENCE))?;
                let link = Link(BufWriter::new(socket.try_clone()?));
                let stub = GdbStub::new(link).run_state_machine(debuggee);
                self.connection = Some((socket, stub.map_err(failure)?));
                self.listener = None;
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => std::thread::sleep(PATIENCE),
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

fn receive(socket: &mut TcpStream, buffer: &mut [u8], wait: bool) -> io::Result<usize> {
    socket.set_nonblocking(!wait)?;
    let received = socket.read(buffer);
    socket.set_nonblocking(false)?;
    match received {
        Ok(0) => Err(io::Error::other("it closed the connection")),
        Err(error) => match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => Ok(0),
            _ => Err(error),
        },
        count => count,
    }
}

fn feed(stub: Stub, debuggee: &mut Debuggee, byte: u8) -> io::Result<Stub> {
    let fed = match stub {
        Stub::Idle(idle) => idle.incoming_data(debuggee, byte),
        Stub::Running(running) => running.incoming_data(debuggee, byte),
        other => Ok(other),
    };
    match fed.map_err(failure)? {
        Stub::CtrlCInterrupt(interrupt) => interrupt
            .interrupt_handled(debuggee, Some(Stop::Signal(Signal::SIGINT)))
            .map_err(failure),
        other => Ok(other),
    }
}

fn failure(error: impl std::fmt::Display) -> io::Error {
    io::Error::other(error.to_string())
}

/// gdbstub writes a byte at a time, which on a bare socket is a packet each.
struct Link(BufWriter<TcpStream>);

impl Connection for Link {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.0.write_all(&[byte])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
