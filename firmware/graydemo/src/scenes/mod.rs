//! One module a scene.

pub mod metaballs;
