//! The calculator as a whole.
#![allow(missing_docs)]

mod step;

use std::{collections::VecDeque, path::Path, sync::Arc};

use m68k::CpuCore;
use ti89_file::{Kind, Program, Variable, VariableFile};

use crate::channel::Channel;
use crate::hardware::Bus;
use crate::os::StandIn;
use crate::{Check, Config, Error, Event, Fault, Hardware, Key, KeyScript, LcdFrame, Picture};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Running,
    Exited,
    Faulted,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub d: [u32; 8],
    pub a: [u32; 8],
    pub pc: u32,
    pub sr: u16,
    pub usp: u32,
    pub ssp: u32,
}

#[derive(Clone)]
pub struct Snapshot {
    pub registers: Registers,
    pub interrupted: Vec<Registers>,
    pub ram: Arc<[u8]>,
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.registers.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub pc: u32,
    pub cycles: u32,
    pub kind: StepKind,
    pub context: Context,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    Instruction { opcode: u16 },
    Interrupt { level: u8 },
    Os,
    Sleep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Main,
    Handler,
    Callback,
}

#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub cycles: u64,
    pub seconds: f64,
    pub ticks: u64,
    pub lcd_frames: u64,
    pub torn_frames: u64,
    pub sleep_cycles: u64,
    pub handler_cycles: u64,
    pub callback_cycles: u64,
    pub peak_user_stack: u32,
    pub peak_supervisor_stack: u32,
    pub peak_private_stack: u32,
    pub peak_heap: u32,
    pub gray_duty: Vec<f64>,
}

impl Stats {
    pub fn tick_rate(&self) -> f64 {
        self.ticks as f64 / self.seconds
    }
    pub fn sleep_share(&self) -> f64 {
        self.sleep_cycles as f64 / self.cycles.max(1) as f64
    }
    pub fn handler_share(&self) -> f64 {
        self.handler_cycles as f64 / self.cycles.max(1) as f64
    }
}

pub struct Machine {
    pub(crate) cpu: CpuCore,
    pub(crate) bus: Bus,
    pub(crate) os: StandIn,
    pub(crate) config: Config,
    pub(crate) channel: Channel,
    pub(crate) program: Program,
    pub(crate) base: u32,
    pub(crate) state: State,
    pub(crate) now: u64,
    pub(crate) stats: Stats,
    launched: u64,
    next_event: u64,
    interrupted: Vec<Registers>,
    /// Cycles spent at each depth of interruption.
    depth_cycles: [u64; 8],
    key_changes: VecDeque<(u64, Key, bool)>,
    faults: Vec<Fault>,
    warnings: Vec<Fault>,
}

impl Machine {
    pub fn load(paths: &[impl AsRef<Path>], mut config: Config) -> Result<Self, Error> {
        let mut program = None;
        for path in paths.iter().map(AsRef::as_ref) {
            let file = VariableFile::open(path)?;
            file.require_family(config.model.family())
                .map_err(|cause| cause.in_file(path))?;
            if program.is_none() {
                program = Some(
                    file.program()
                        .map_err(|cause| cause.in_file(path))?
                        .0
                        .clone(),
                );
            }
            config.variables.extend(
                file.variables
                    .into_iter()
                    .filter(|v| v.kind != Kind::PROGRAM),
            );
        }
        Self::new(
            &program.ok_or(Error::Invalid("there is no program to run".into()))?,
            config,
        )
    }

    pub fn new(program: &Variable, config: Config) -> Result<Self, Error> {
        let mut bus = Bus::new(&config);
        let base = config
            .load_address
            .unwrap_or(0x9002 + 2 * (config.seed % 2048) as u32);
        let mut machine = Self {
            cpu: CpuCore::new(),
            os: StandIn::install(&mut bus, &config),
            bus,
            config,
            channel: Channel::default(),
            program: program.program()?,
            base: 0,
            state: State::Running,
            now: 0,
            stats: Stats::default(),
            launched: 0,
            next_event: 0,
            interrupted: Vec::new(),
            depth_cycles: [0; 8],
            key_changes: VecDeque::new(),
            faults: Vec::new(),
            warnings: Vec::new(),
        };
        machine.relaunch_at(base)?;
        Ok(machine)
    }

    pub fn relaunch(&mut self) -> Result<(), Error> {
        self.relaunch_at(self.base)
    }

    pub fn relaunch_at(&mut self, address: u32) -> Result<(), Error> {
        (self.state, self.launched, self.stats) = (State::Running, self.now, Stats::default());
        (
            self.bus.ticks,
            self.bus.lcd.frame_count,
            self.channel.panicked,
        ) = (0, 0, false);
        self.interrupted.clear();
        self.key_changes.clear();
        self.bus.keys = [0; 10];
        self.launch(address)?;
        self.play(&"enter:0.08".parse()?)
    }

    pub fn state(&self) -> State {
        self.state
    }
    pub fn cycles(&self) -> u64 {
        self.now - self.launched
    }
    pub fn seconds(&self) -> f64 {
        self.cycles() as f64 / f64::from(self.config.hardware.clock_hz())
    }
    pub fn load_address(&self) -> u32 {
        self.base
    }
    pub fn image_len(&self) -> u32 {
        self.program.image().len() as u32
    }
    pub fn config(&self) -> &Config {
        &self.config
    }
    pub fn set_argument(&mut self, argument: Option<u32>) {
        self.config.argument = argument
    }
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.channel.events)
    }
    pub fn panicked(&self) -> bool {
        self.channel.panicked
    }
    pub fn picture(&self) -> Picture {
        self.picture_over(3)
    }
    pub fn picture_over(&self, frames: usize) -> Picture {
        self.bus.lcd.picture(frames)
    }
    pub fn record_frames(&mut self, on: bool) {
        self.bus.lcd.recorded = on.then(Vec::new)
    }
    pub fn take_frames(&mut self) -> Vec<LcdFrame> {
        self.bus
            .lcd
            .recorded
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }
    pub fn screen_on(&self) -> bool {
        self.bus.screen_on()
    }
    pub fn contrast(&self) -> u8 {
        self.bus.ports[0x1D] & 0x1F
    }
    pub fn status_message(&self) -> Option<&str> {
        self.os.status.as_deref()
    }
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }
    pub fn pc(&self) -> u32 {
        self.cpu.pc
    }
    pub fn sp(&self) -> u32 {
        self.cpu.sp()
    }
    pub fn interrupt_depth(&self) -> usize {
        self.interrupted.len()
    }
    pub fn press(&mut self, key: Key) {
        self.set_key(key, true)
    }
    pub fn release(&mut self, key: Key) {
        self.set_key(key, false)
    }

    pub fn lcd_rate(&self) -> f64 {
        if self.config.hardware == Hardware::Hw1 {
            self.config.hw1_rate / 4.0
        } else {
            self.config.lcd_rate
        }
    }

    pub fn stats(&self) -> Stats {
        let shades = std::collections::BTreeSet::from_iter(self.picture().pixels);
        Stats {
            cycles: self.cycles(),
            seconds: self.seconds(),
            ticks: self.bus.ticks,
            lcd_frames: self.bus.lcd.frame_count,
            gray_duty: shades
                .into_iter()
                .map(|darkness| f64::from(darkness) / 255.0)
                .collect(),
            ..self.stats.clone()
        }
    }

    pub fn play(&mut self, script: &KeyScript) -> Result<(), Error> {
        for &(seconds, key, down) in &script.changes {
            if !key.is_on(self.config.model) {
                return Err(Error::Invalid(format!("this calculator has no key {key}")));
            }
            self.key_changes.push_back((self.after(seconds), key, down));
        }
        self.key_changes
            .make_contiguous()
            .sort_by_key(|change| change.0);
        Ok(())
    }

    fn after(&self, seconds: f64) -> u64 {
        self.now
            .saturating_add((seconds * f64::from(self.config.hardware.clock_hz())) as u64)
    }

    fn set_key(&mut self, key: Key, down: bool) {
        if key == Key::On {
            self.bus.pending |= u8::from(down && !self.bus.on_key) << 6;
            self.bus.on_key = down;
        } else if let Some((row, column)) = key.position(self.config.model) {
            self.bus.keys[row] = self.bus.keys[row] & !(1 << column) | u8::from(down) << column;
            self.bus.pending |= u8::from(down) << 2;
        }
    }

    pub fn read_memory(&self, address: u32, length: usize) -> Vec<u8> {
        (0..length as u32)
            .map(|offset| self.bus.peek(address.wrapping_add(offset)))
            .collect()
    }

    pub fn write_memory(&mut self, address: u32, bytes: &[u8]) {
        self.bus.poke(address, bytes);
        self.cpu.invalidate_prefetch();
    }

    pub fn registers(&self) -> Registers {
        let cpu = &self.cpu;
        Registers {
            d: std::array::from_fn(|n| cpu.d(n)),
            a: std::array::from_fn(|n| cpu.a(n)),
            pc: cpu.pc,
            sr: cpu.get_sr(),
            usp: cpu.get_usp(),
            ssp: if cpu.is_supervisor() {
                cpu.sp()
            } else {
                cpu.sp[4]
            },
        }
    }

    pub fn set_registers(&mut self, registers: &Registers) {
        self.cpu.set_sr(0x2700);
        self.cpu.set_sp(registers.ssp);
        self.cpu.set_usp(registers.usp);
        self.cpu.set_sr(registers.sr);
        self.cpu.dar[..8].copy_from_slice(&registers.d);
        self.cpu.dar[8..].copy_from_slice(&registers.a);
        self.jump(registers.pc);
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            registers: self.registers(),
            interrupted: self.interrupted.iter().rev().copied().collect(),
            ram: self.bus.ram[..].into(),
        }
    }

    pub(crate) fn jump(&mut self, pc: u32) {
        self.cpu.pc = pc;
        self.cpu.invalidate_prefetch();
    }

    pub(crate) fn cycles_above(&self, depth: usize) -> u64 {
        self.depth_cycles.iter().skip(depth + 1).sum()
    }

    pub(crate) fn fault(&mut self, check: Check, message: String) {
        let fault = Fault {
            check,
            message,
            cycle: self.cycles(),
            snapshot: self.snapshot(),
        };
        self.record(fault);
    }

    fn record(&mut self, fault: Fault) {
        if !self.config.allow.contains(&fault.check) {
            self.faults.push(fault);
            self.state = State::Faulted;
        } else if self.warnings.iter().all(|known| known.check != fault.check) {
            self.warnings.push(fault);
        }
    }
}
