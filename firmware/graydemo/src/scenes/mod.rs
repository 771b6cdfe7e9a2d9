//! One module a scene, each with a type that implements [`Scene`](crate::scene::Scene).

pub mod aquarium;
mod billiards;
mod fade;
mod logos;
pub mod metaballs;
mod runner;
pub mod timing;
mod torus;

// In the order of the digit keys.
crate::stage::scenes! {
    metaballs::Metaballs,
    logos::Logos,
    fade::Fade,
    torus::Torus,
    aquarium::Aquarium,
    billiards::Billiards,
    runner::Runner,
    timing::Timing,
}
