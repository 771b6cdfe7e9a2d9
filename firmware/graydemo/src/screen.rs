//! Draws the demo: the scene, and whatever lies over it.

use ti89::{Calculator, Frame, Picture, Point, Shade, Tone, heap::Buffer};

use crate::{
    Demo, menu, overlays,
    scene::{View, fade},
    scenes::{Art, Id, PANELS},
    shell::FADE_SPEED,
};

/// Steps for which the menu's choice must rest before its art is loaded, so that the list keeps up
/// with the keys.
const PREVIEW_DELAY: u16 = 6;

/// The drawing loop's half of the demo.
pub struct Screen<'a> {
    calc: &'a Calculator,
    /// The scene that `art` is for.
    scene: Option<Id>,
    /// `None` if there was no room for it.
    art: Option<Art>,
    /// Where the menu's scene is drawn at full size. Without room for it, the preview stays dark.
    canvas: Option<Buffer<Frame>>,
    /// The last picture's fade. Fading in goes by pictures, so that loading cannot hide it.
    fade: u8,
    /// For each of the two frames, the demo's `changes` when it was last drawn without a fade. All
    /// that lies over a scene is opaque, so it leaves no traces until something changes.
    drawn: [Option<u8>; 2],
}

impl<'a> Screen<'a> {
    /// A screen with no art yet.
    pub fn new(calc: &'a Calculator) -> Self {
        Self {
            calc,
            scene: None,
            art: None,
            canvas: Buffer::zeroed(calc).ok(),
            fade: Tone::STEPS,
            drawn: [None; 2],
        }
    }

    /// Draws one picture.
    #[inline(never)]
    pub fn draw(&mut self, demo: &Demo, frame: &mut Frame, picture: &Picture) {
        let (scene, is_menu) = (demo.page.scene, demo.page.is_menu);
        let buffer = picture.buffer() % 2;
        let is_spoiled = self.drawn[buffer].take() != Some(demo.changes);
        let view = View {
            knobs: demo.knobs[scene as usize],
            calc: self.calc,
            fps: picture.fps(),
            is_spoiled,
        };
        let must_load = self.scene != Some(scene) && (!is_menu || demo.idle >= PREVIEW_DELAY);
        // A scene loads behind a black screen, and not at all if it is on its way out already.
        let is_ready = demo.fade == 0 && (is_menu || self.fade == Tone::STEPS);
        if demo.fade == Tone::STEPS || must_load && !is_ready {
            self.fade = Tone::STEPS;
            return frame.clear(Shade::Black);
        }
        if must_load {
            self.scene = Some(scene);
            Art::load(&mut self.art, scene, self.calc);
            if !is_menu {
                // That took a while, and keys may have chosen another scene by now.
                return frame.clear(Shade::Black);
            }
        }

        if !is_menu {
            draw_scene(demo, &mut self.art, frame, &view);
        } else {
            if is_spoiled {
                menu::draw(scene, frame);
            }
            if let Some(canvas) = &mut self.canvas
                && self.scene == Some(scene)
            {
                draw_scene(demo, &mut self.art, canvas, &view);
                menu::draw_preview(canvas, frame);
            }
        }
        if demo.shows_help {
            overlays::draw_help(&PANELS[scene as usize], &view.knobs, frame);
        }
        if demo.is_paused {
            overlays::draw_paused(frame);
        } else if demo.shows_fps {
            overlays::draw_fps(view.fps, frame);
        }

        self.fade = self.fade.saturating_sub(FADE_SPEED).max(demo.fade);
        fade(frame, Shade::Black, self.fade);
        self.drawn[buffer] = (self.fade == 0).then_some(demo.changes);
    }
}

#[inline(never)]
fn draw_scene(demo: &Demo, art: &mut Option<Art>, frame: &mut Frame, view: &View) {
    match art {
        Some(art) => demo.stage.draw(art, frame, view),
        None => {
            frame.clear(Shade::White);
            frame.draw_ascii("Not enough memory", Point::new(36, 46), Shade::Black);
        }
    }
}
