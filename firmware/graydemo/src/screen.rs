//! Draws the demo: the scene, and whatever lies over it.

use ti89::{
    Calculator, Frame, HEIGHT, Picture, Point, Rect, Shade, Tone, WIDTH, draw::LINE_HEIGHT,
};

use crate::{
    Demo, knobs,
    menu::Menu,
    scenes::{Art, Scene},
    shell::FADE_SPEED,
};

/// What lies over the scene in a frame. The metaballs erase only their own traces.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cover {
    Nothing,
    /// It hides its own traces for as long as it stays.
    Fps,
    More,
}

/// The drawing loop's half of the demo.
pub struct Screen<'a> {
    calc: &'a Calculator,
    /// The scene that `art` is for.
    scene: Option<Scene>,
    art: Art,
    menu: Menu,
    /// The last picture's fade. Fading in goes by pictures, so that loading cannot hide it.
    fade: u8,
    /// What lay over the scene when each of the two frames was last drawn.
    covers: [Cover; 2],
}

impl<'a> Screen<'a> {
    /// A screen with no art yet.
    pub fn new(calc: &'a Calculator) -> Self {
        Self {
            calc,
            scene: None,
            art: Art::Missing,
            menu: Menu::new(calc),
            fade: 0,
            covers: [Cover::Nothing; 2],
        }
    }

    /// Draws one picture.
    #[inline(never)]
    pub fn draw(&mut self, demo: &Demo, frame: &mut Frame, picture: &Picture) {
        let buffer = picture.buffer() % 2;
        if demo.fade == Tone::STEPS {
            // Nothing would show, and the next scene is waiting.
            (self.fade, self.covers[buffer]) = (Tone::STEPS, Cover::More);
            return frame.clear(Shade::Black);
        }
        let scene = demo.page.scene;
        if self.scene != Some(scene) {
            self.scene = Some(scene);
            self.art.load(self.calc, scene);
        }
        let cover = if demo.shows_fps {
            Cover::Fps
        } else {
            Cover::Nothing
        };
        if self.covers[buffer] > cover {
            self.art.spoil(buffer);
        }
        self.covers[buffer] = cover;
        (self.art).draw(self.calc, &demo.stage, &demo.knobs, frame, picture);

        if demo.page.is_menu {
            self.menu.draw(scene, frame);
        }
        if demo.shows_help {
            draw_help(demo, frame);
        }
        if demo.is_paused {
            label(frame, Point::new(WIDTH - 33, 0), 33, "Paused");
        } else if demo.shows_fps || scene == Scene::Torus && !demo.page.is_menu {
            label(frame, Point::new(WIDTH - 32, 0), 32, "FPS");
            frame.draw_number(picture.fps(), Point::new(WIDTH - 11, 1), Shade::White);
        }
        self.fade = self.fade.saturating_sub(FADE_SPEED).max(demo.fade);
        frame.fade(Shade::Black, self.fade);

        if demo.page.is_menu || demo.shows_help || demo.is_paused || self.fade != 0 {
            self.covers[buffer] = Cover::More;
        }
    }
}

/// White text on a black box.
#[inline(never)]
pub(crate) fn label(frame: &mut Frame, at: Point, width: i16, text: &str) {
    frame.fill_dithered(Rect::new(at.x, at.y, width, LINE_HEIGHT + 1), Shade::Black);
    frame.draw_text(text, at + Point::new(2, 1), Shade::White);
}

/// The panel rises only as far as the scene has knobs, which leaves other lines below the screen.
#[inline(never)]
fn draw_help(demo: &Demo, frame: &mut Frame) {
    let scene = demo.page.scene;
    let values = &demo.knobs[knobs::of(scene)];
    let mut y = HEIGHT - values.len() as i16 * LINE_HEIGHT;
    let top = y - 2 * LINE_HEIGHT - 1;
    frame.fill_dithered(Rect::new(0, top, WIDTH, HEIGHT), Shade::Black);
    label(
        frame,
        Point::new(0, top),
        0,
        "F1 Keys   F2 FPS   F3 Pause\n1-8 Scenes   ESC Menu",
    );
    frame.draw_text(knobs::KEY_NAMES, Point::new(2, y), Shade::Light);
    frame.draw_text(knobs::names(scene), Point::new(60, y), Shade::White);
    for &value in values {
        frame.draw_number(value, Point::new(136, y), Shade::White);
        y += LINE_HEIGHT;
    }
}
