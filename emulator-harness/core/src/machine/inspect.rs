//! Looking at a machine, and a debugger's changes to it.

use ti89_cpu::Registers;
use ti89_file::{Name, Variable};

use super::{Context, Machine, State};
use crate::channel::Event;
use crate::checks::{Fault, Snapshot};
use crate::config::Config;
use crate::hardware::{Hardware, LcdFrame, Picture};

impl Machine {
    /// How far the run has come.
    pub fn state(&self) -> State {
        self.state
    }

    /// The settings.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The cycles since the first launch.
    pub fn cycles(&self) -> u64 {
        self.calculator.cpu.now.saturating_sub(self.origin)
    }

    /// The emulated time since the first launch.
    pub fn seconds(&self) -> f64 {
        self.cycles() as f64 / f64::from(self.config.hardware.clock_hz())
    }

    /// How many cycles this calculator runs in that time.
    pub fn cycles_in(&self, seconds: f64) -> u64 {
        self.config.hardware.cycles_in(seconds)
    }

    /// The address of the program's first byte, which may be a launcher's copy.
    pub fn load_address(&self) -> u32 {
        (self.launched.as_ref()).map_or(self.baseline.registers.pc, |image| image.start)
    }

    /// The length of the program's image, without its relocation table. It is 0 if a launcher
    /// has launched nothing.
    pub fn image_len(&self) -> u32 {
        match &self.launched {
            Some(image) => image.len() as u32,
            None if self.is_launcher => 0,
            None => self.own_image_len,
        }
    }

    /// The checks that stopped the run. Only those made at the exit come several at once.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The first failure of each check that only warns, or that [`Config::allow`] lists.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    /// Hands over what the program has sent since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.channel.events)
    }

    /// Whether the program has reported a panic since its launch.
    pub fn panicked(&self) -> bool {
        self.channel.panicked
    }

    /// The screen as the eye sees it: the average of one gray cycle of the latest frames.
    pub fn picture(&self) -> Picture {
        let board = &self.calculator.board;
        (board.lcd.history.picture()).tinted(board.tint(self.config.model))
    }

    /// The average of the latest 1 to 24 frames, whatever the contrast.
    pub fn picture_over(&self, frames: usize) -> Picture {
        self.calculator.board.lcd.history.average(0, frames)
    }

    /// Starts or stops keeping every frame for [`Self::take_frames`].
    pub fn record_frames(&mut self, record: bool) {
        let recording = &mut self.calculator.board.lcd.recording;
        *recording = record.then(|| recording.take().unwrap_or_default());
    }

    /// Hands over the frames recorded since the last call. Their cycles count from the first launch.
    pub fn take_frames(&mut self) -> Vec<LcdFrame> {
        let recording = self.calculator.board.lcd.recording.as_mut();
        let mut frames = recording.map(std::mem::take).unwrap_or_default();
        for frame in &mut frames {
            frame.cycle = frame.cycle.saturating_sub(self.origin);
        }
        frames
    }

    /// The LCD's usual frame rate, in Hz.
    pub fn lcd_rate(&self) -> f64 {
        match self.config.hardware {
            Hardware::Hw1 => self.config.hw1_rate / 4.0,
            _ => self.config.lcd_rate,
        }
    }

    /// Whether the LCD has power. It has none while the calculator is off.
    pub fn screen_on(&self) -> bool {
        self.calculator.board.lcd.is_on()
    }

    /// The contrast port's setting: up to 15 on HW1, and up to 31 later.
    pub fn contrast(&self) -> u8 {
        self.calculator.board.contrast()
    }

    /// The text that the program last gave to `ST_helpMsg`.
    pub fn status_message(&self) -> Option<&str> {
        self.os.status_message()
    }

    /// Every variable on the calculator now, the program included.
    pub fn variables(&self) -> Vec<Variable> {
        self.os.variables(&self.calculator.memory)
    }

    /// The variable called `folder\name`, or `name` in the main folder.
    pub fn variable(&self, path: &str) -> Option<Variable> {
        let (folder, name) = path.split_once('\\').unwrap_or(("main", path));
        let wanted = [folder, name].map(|name| Name::from_stored(name.as_bytes()));
        (self.variables().into_iter()).find(|variable| [variable.folder, variable.name] == wanted)
    }

    /// The program counter.
    pub fn pc(&self) -> u32 {
        self.calculator.cpu.pc()
    }

    /// The active stack pointer.
    pub fn sp(&self) -> u32 {
        self.calculator.cpu.sp()
    }

    /// How many interrupts are in progress.
    pub fn interrupt_depth(&self) -> usize {
        self.interrupts.depth()
    }

    /// On whose behalf the next step is taken.
    pub fn context(&self) -> Context {
        self.interrupts.context(&self.calculator.cpu)
    }

    /// The registers.
    pub fn registers(&self) -> Registers {
        self.calculator.cpu.registers()
    }

    /// Sets the registers. `a[7]` wins over the `usp` or `ssp` that it stands for.
    pub fn set_registers(&mut self, registers: &Registers) {
        self.calculator.cpu.set_registers(registers);
        if self.state == State::Running {
            self.review(super::run::Cause::Outside);
        }
    }

    /// What a backtrace of the present moment needs.
    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_with(self.registers())
    }

    pub(super) fn snapshot_with(&self, registers: Registers) -> Snapshot {
        Snapshot {
            registers,
            interrupted: self.interrupts.interrupted(),
            ram: self.calculator.memory.ram.as_slice().into(),
        }
    }

    /// Reads RAM or flash, with no side effect. Anything else reads as zero.
    pub fn read_memory(&self, address: u32, length: usize) -> Vec<u8> {
        let byte = |offset| (self.calculator.memory).byte(address.wrapping_add(offset as u32));
        (0..length).map(byte).collect()
    }

    /// Writes RAM, past every check.
    pub fn write_memory(&mut self, address: u32, bytes: &[u8]) {
        self.calculator.memory.store(address, bytes);
        self.calculator.cpu.jump(self.pc());
    }

    /// The name of the OS's routine at this address, where that is known.
    pub fn os_routine(&self, address: u32) -> Option<&'static str> {
        self.os.routine_name(&self.calculator.memory, address)
    }
}
