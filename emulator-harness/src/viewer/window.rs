//! The LCD in a window, enlarged by a whole number so that its pixels stay crisp.

use std::convert::Infallible;
use std::io;
use std::sync::mpsc;
use std::time::Duration;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii::FONT_7X14};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use minifb::Key as Physical;
use ti89_view::key_map::{self, PcKey};

use super::console;
use super::player::{Input, View};
use crate::debug::printable;
use crate::{Key, Message, Model, Picture};

const FIRST_WIDTH: usize = 800;
const MARGIN: usize = 12;
const FONT: &MonoFont = &FONT_7X14;
const LINE_HEIGHT: usize = 16;

const CASE: Rgb888 = Rgb888::new(0x20, 0x23, 0x28);
const LABEL: Rgb888 = Rgb888::new(0xA8, 0xAE, 0xB8);
const KEY_NAME: Rgb888 = Rgb888::new(0xF0, 0xC6, 0x74);
const LCD_CLEAR: Rgb888 = Rgb888::new(0xD4, 0xDC, 0xC4);
const LCD_DARK: Rgb888 = Rgb888::new(0x18, 0x20, 0x1C);

const COMMANDS: [(Physical, &str, Input, &str); 4] = [
    (Physical::F9, "F9", Input::Pause, "pause"),
    (Physical::F10, "F10", Input::Step, "step a frame"),
    (Physical::F11, "F11", Input::Fast, "fast"),
    (Physical::F12, "F12", Input::Screenshot, "screenshot"),
];
const LINK_COMMANDS: [(Physical, &str, Input, &str); 2] = [
    (Physical::B, "B", Input::Switch, "swap keyboard"),
    (Physical::V, "V", Input::Plug, "cable"),
];

pub(super) struct Window {
    is_linked: bool,
    window: minifb::Window,
    /// Events rather than levels, so that a tap between two pictures is not lost.
    events: mpsc::Receiver<(Physical, bool)>,
    down: Vec<Physical>,
    focused: bool,
    canvas: Canvas,
    /// The last note, shown beside the status.
    note: String,
}

struct KeyEvents(mpsc::Sender<(Physical, bool)>);

impl minifb::InputCallback for KeyEvents {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Physical, down: bool) {
        // The receiver goes only with the window.
        let _ = self.0.send((key, down));
    }
}

impl Window {
    pub(super) fn open(name: &str, model: Model) -> io::Result<Self> {
        let scale = FIRST_WIDTH / model.width();
        let width = model.width() * scale + 2 * MARGIN;
        let height = model.height() * scale + around_lcd(&legend(model, false, width));
        let options = minifb::WindowOptions {
            resize: true,
            scale_mode: minifb::ScaleMode::UpperLeft,
            ..Default::default()
        };
        let title = format!("{} - cargo ti89", printable(name));
        let mut window = minifb::Window::new(&title, width, height, options)
            .map_err(|error| io::Error::other(format!("no window opens: {error:?}")))?;
        window.set_target_fps(0);
        let (sender, events) = mpsc::channel();
        window.set_input_callback(Box::new(KeyEvents(sender)));
        Ok(Self {
            is_linked: false,
            window,
            events,
            down: Vec::new(),
            focused: false,
            canvas: Canvas::default(),
            note: String::new(),
        })
    }
}

impl View for Window {
    fn period(&self) -> Duration {
        Duration::from_secs(1) / 60
    }

    fn link(&mut self) {
        self.is_linked = true;
    }

    fn inputs(&mut self, model: Model) -> io::Result<Vec<Input>> {
        if !self.window.is_open() {
            return Ok(vec![Input::Quit]);
        }
        let mut events = Vec::from_iter(self.events.try_iter());
        // The keys of Alt-Tab come up in another window.
        if std::mem::replace(&mut self.focused, self.window.is_active()) && !self.focused {
            let pressed = events.iter().map(|&(key, _)| key);
            let all = Vec::from_iter(pressed.chain(self.down.iter().copied()));
            events.extend(all.into_iter().map(|key| (key, false)));
        }
        let mut inputs = Vec::new();
        for (physical, down) in events {
            let repeated = self.down.contains(&physical);
            self.down.retain(|&key| key != physical);
            self.down.extend(down.then_some(physical));
            let partners = pc_key(physical).and_then(key_map::partner_key);
            if let Some(&(_, _, command, _)) = commands(self.is_linked).find(|c| c.0 == physical) {
                inputs.extend((down && (!repeated || command == Input::Step)).then_some(command));
            } else if let Some(key) = partners.filter(|_| self.is_linked) {
                inputs.extend(match down {
                    true => (!repeated).then_some(Input::PressOther(key)),
                    false => Some(Input::ReleaseOther(key)),
                });
            } else if let Some(key) =
                pc_key(physical).and_then(|k| key_map::calculator_key(k, model))
            {
                match (down, repeated) {
                    (true, false) => inputs.push(Input::Press(key)),
                    (false, _) => inputs.push(Input::Release(key)),
                    (true, true) => {}
                }
            }
        }
        Ok(inputs)
    }

    fn show(&mut self, picture: &Picture, model: Model, status: &str) -> io::Result<()> {
        let (width, height) = self.window.get_size();
        let size = (
            width.max(picture.width),
            height.max(picture.height + MARGIN),
        );
        let canvas = &mut self.canvas;
        let legend = legend(model, self.is_linked, size.0);
        let status_top = size
            .1
            .saturating_sub(MARGIN + (legend.len() + 1) * LINE_HEIGHT);
        if (canvas.width, canvas.height) != size {
            *canvas = Canvas::new(size);
            for (line, top) in legend
                .iter()
                .zip((status_top..).step_by(LINE_HEIGHT).skip(1))
            {
                let mut pen = Point::new(MARGIN as i32, top as i32);
                for (key, meaning) in line {
                    pen = canvas.write(key, pen, KEY_NAME);
                    pen = canvas.write(&format!(" {meaning}  "), pen, LABEL);
                }
            }
        }

        let room_across = size.0.saturating_sub(2 * MARGIN) / picture.width;
        let room_down = size.1.saturating_sub(around_lcd(&legend));
        let scale = room_across.min(room_down / picture.height).max(1);
        let top = MARGIN + room_down.saturating_sub(picture.height * scale) / 2;
        canvas.draw_lcd(picture, scale, top);

        let status_rows = canvas.pixels.chunks_mut(size.0).skip(status_top);
        (status_rows.take(LINE_HEIGHT)).for_each(|row| row.fill(CASE.into_storage()));
        let pen = Point::new(MARGIN as i32, status_top as i32);
        let pen = canvas.write(status, pen, Rgb888::WHITE);
        canvas.write(&self.note, pen, LABEL);

        let shown = self
            .window
            .update_with_buffer(&canvas.pixels, size.0, size.1);
        shown.map_err(io::Error::other)
    }

    fn print(&mut self, message: Message) -> io::Result<()> {
        if let Message::Note(note) = &message {
            self.note = format!("   {note}");
        }
        console::print(&message)
    }
}

type Legend = Vec<Vec<(&'static str, &'static str)>>;

fn commands(
    is_linked: bool,
) -> impl Iterator<Item = &'static (Physical, &'static str, Input, &'static str)> {
    COMMANDS
        .iter()
        .chain(LINK_COMMANDS.iter().filter(move |_| is_linked))
}

fn legend(model: Model, is_linked: bool, width: usize) -> Legend {
    let columns = width.saturating_sub(2 * MARGIN) / FONT.character_size.width as usize;
    let mut keys = key_map::legend(model);
    keys.push(("Alt Shift Ctrl", "also 2nd shift diamond"));
    keys.extend(is_linked.then_some(key_map::PARTNER_LEGEND));
    let commands = Vec::from_iter(commands(is_linked).map(|&(_, key, _, meaning)| (key, meaning)));
    [
        key_map::wrap(&commands, columns),
        key_map::wrap(&keys, columns),
    ]
    .concat()
}

/// The height of all but the LCD.
fn around_lcd(legend: &Legend) -> usize {
    3 * MARGIN + (legend.len() + 1) * LINE_HEIGHT
}

fn pc_key(key: Physical) -> Option<PcKey> {
    use Physical::*;
    // minifb numbers each of these ranges in order.
    let from = |first: Physical, base: u8| base + (key as u8 - first as u8);
    let character = |character: char| Some(PcKey::Char(character));
    let same = |key: Key| Some(PcKey::Same(key));
    match key {
        _ if (Key0..=Key9).contains(&key) => character(from(Key0, b'0').into()),
        _ if (NumPad0..=NumPad9).contains(&key) => character(from(NumPad0, b'0').into()),
        _ if (A..=Z).contains(&key) => character(from(A, b'a').into()),
        _ if (F1..=F8).contains(&key) => same(Key::F(from(F1, 1))),
        Up => same(Key::Up),
        Down => same(Key::Down),
        Left => same(Key::Left),
        Right => same(Key::Right),
        Enter | NumPadEnter => same(Key::Enter),
        Escape => same(Key::Esc),
        Backspace => same(Key::Backspace),
        Home => same(Key::Home),
        LeftAlt | RightAlt => same(Key::Second),
        LeftShift | RightShift => same(Key::Shift),
        LeftCtrl | RightCtrl => same(Key::Diamond),
        Tab => Some(PcKey::Tab),
        Delete => Some(PcKey::Delete),
        Insert => Some(PcKey::Insert),
        End => Some(PcKey::End),
        PageUp => Some(PcKey::PageUp),
        PageDown => Some(PcKey::PageDown),
        Space => character(' '),
        Apostrophe => character('\''),
        Backquote => character('`'),
        Backslash => character('\\'),
        Comma => character(','),
        Equal => character('='),
        LeftBracket => character('['),
        RightBracket => character(']'),
        Semicolon => character(';'),
        Minus | NumPadMinus => character('-'),
        Period | NumPadDot => character('.'),
        Slash | NumPadSlash => character('/'),
        NumPadAsterisk => character('*'),
        NumPadPlus => character('+'),
        _ => None,
    }
}

/// The window's pixels.
#[derive(Default)]
struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<u32>,
}

impl Canvas {
    fn new((width, height): (usize, usize)) -> Self {
        Self {
            width,
            height,
            pixels: vec![CASE.into_storage(); width * height],
        }
    }

    fn draw_lcd(&mut self, picture: &Picture, scale: usize, top: usize) {
        let palette: [u32; 256] = std::array::from_fn(|darkness| {
            let mix = |channel: fn(&Rgb888) -> u8| {
                let (clear, dark) = (channel(&LCD_CLEAR), channel(&LCD_DARK));
                clear - (usize::from(clear - dark) * darkness / 255) as u8
            };
            Rgb888::new(mix(Rgb888::r), mix(Rgb888::g), mix(Rgb888::b)).into_storage()
        });
        let width = picture.width * scale;
        let mut start = top * self.width + (self.width - width) / 2;
        for row in picture.pixels.chunks(picture.width) {
            let dots = self.pixels[start..start + width].chunks_mut(scale);
            (dots.zip(row)).for_each(|(dot, &darkness)| dot.fill(palette[usize::from(darkness)]));
            for copy in 1..scale {
                (self.pixels).copy_within(start..start + width, start + copy * self.width);
            }
            start += scale * self.width;
        }
    }

    /// Returns where the text ends.
    fn write(&mut self, text: &str, at: Point, color: Rgb888) -> Point {
        let style = MonoTextStyle::new(FONT, color);
        let Ok(end) = Text::with_baseline(text, at, style, Baseline::Top).draw(self);
        end
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        all: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in all {
            if self.bounding_box().contains(point) {
                let index = point.y as usize * self.width + point.x as usize;
                self.pixels[index] = color.into_storage();
            }
        }
        Ok(())
    }
}
