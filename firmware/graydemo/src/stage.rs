//! Turns the list of scenes into the types that hold any of them. A `dyn Scene` would not do: the
//! state is copied for each picture, and the step has no heap.

macro_rules! scenes {
    ($($module:ident::$name:ident,)*) => {
        use ti89::{Calculator, Frame};
        use $crate::{knobs::Panel, lines::lines, scene::{Scene, Tick, View}};

        /// Names a scene. As a number, it is its place in [`PANELS`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Id { $($name),* }

        pub const IDS: &[Id] = &[$(Id::$name),*];
        pub const COUNT: usize = IDS.len();
        const _: () = assert!(COUNT <= 9, "each scene needs a digit and a line of the menu");

        /// One to a line.
        pub const NAMES: &str = lines!([$($module::$name::NAME),*]);

        pub static PANELS: [Panel; COUNT] = [
            $(Panel::new($module::$name::KNOBS, lines!($module::$name::KNOBS, name))),*
        ];
        pub const DEFAULT_KNOBS: [$crate::knobs::Knobs; COUNT] = [
            $($crate::knobs::defaults($module::$name::KNOBS)),*
        ];

        /// The states of all scenes. Only the one on show moves.
        #[derive(Clone, Copy)]
        pub struct Stage { $($module: $module::$name),* }

        impl Default for Stage {
            // Out of line it is made in place, and not copied there.
            #[inline(never)]
            fn default() -> Self {
                Self { $($module: Default::default()),* }
            }
        }

        impl Stage {
            pub fn step(&mut self, id: Id, is_first: bool, tick: &mut Tick) {
                match id {
                    $(Id::$name => {
                        if is_first {
                            self.$module.start(tick.random);
                        }
                        self.$module.step(tick);
                    })*
                }
            }

            pub fn draw(&self, art: &mut Art, frame: &mut Frame, view: &View) {
                match art {
                    $(Art::$name(art) => self.$module.draw(art, frame, view),)*
                }
            }
        }

        /// What the scene on show keeps in the heap.
        pub enum Art { $($name(<$module::$name as Scene>::Art)),* }

        impl Art {
            /// Frees the old art first, to make room. `place` stays empty if there is too little.
            #[inline(never)]
            pub fn load(place: &mut Option<Self>, id: Id, calc: &Calculator) {
                *place = None;
                match id {
                    $(Id::$name => if let Ok(art) = $module::$name::load(calc) {
                        *place = Some(Self::$name(art));
                    })*
                }
            }
        }
    };
}
pub(crate) use scenes;
