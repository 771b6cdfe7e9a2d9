use std::vec::Vec;

use super::*;

const HOUR: usize = 92_160;

/// Position and speed for each axis, in pixels.
type Exact = [[f64; 2]; 2];

fn in_pixels(swarm: &Swarm) -> Vec<Exact> {
    let axis = |axis: Axis| [f64::from(axis[0]) / 64.0, f64::from(axis[1]) / 2048.0];
    swarm.balls[..swarm.len()]
        .iter()
        .map(|ball| ball.map(axis))
        .collect()
}

/// The rules in floating point, with every pair on every step.
fn exact_step(balls: &mut [Exact]) {
    for a in 0..balls.len() {
        for b in 0..a {
            let delta = [0, 1].map(|axis| balls[b][axis][0] - balls[a][axis][0]);
            let distance = (delta[0] * delta[0] + delta[1] * delta[1]).sqrt();
            if distance > 50.0 {
                for axis in 0..2 {
                    let pull = 21.0 * delta[axis] / (distance * distance * distance);
                    balls[a][axis][1] += pull;
                    balls[b][axis][1] -= pull;
                }
            }
        }
    }
    for (axis, edge) in [80.0, 50.0].into_iter().enumerate() {
        let mean =
            |of: usize| balls.iter().map(|ball| ball[axis][of]).sum::<f64>() / balls.len() as f64;
        let (centre, drift) = (mean(0), mean(1));
        for ball in &mut *balls {
            let [position, speed] = &mut ball[axis];
            *speed -= drift;
            *position += *speed - centre / 64.0;
            if position.abs() > edge {
                *speed *= 0.9977;
            }
        }
    }
}

fn is_in_view([[x, _], [y, _]]: &Exact) -> bool {
    x.abs() < 92.0 && y.abs() < 62.0
}

fn root_mean_square(balls: &[Exact], of: usize) -> f64 {
    let squares = balls.iter().flatten().map(|axis| axis[of] * axis[of]);
    (squares.sum::<f64>() / balls.len() as f64).sqrt()
}

fn scattered(count: u16, seed: u16) -> Swarm {
    let mut swarm = Swarm::default();
    swarm.scatter(count, &mut Random::new(seed));
    swarm
}

#[test]
fn the_swarm_agrees_in_kind_with_floating_point() {
    for seed in 1..=4 {
        let (mut ours, mut theirs, mut returns) = ([0.0; 2], [0.0; 2], 0);
        let mut swarm = scattered(40, seed);
        let mut exact = in_pixels(&swarm);
        for _ in 0..4000 {
            let before = in_pixels(&swarm);
            swarm.step();
            exact_step(&mut exact);
            let after = in_pixels(&swarm);
            returns += before
                .iter()
                .zip(&after)
                .filter(|(a, b)| !is_in_view(a) && is_in_view(b))
                .count();
            for of in 0..2 {
                ours[of] += root_mean_square(&after, of);
                theirs[of] += root_mean_square(&exact, of);
            }
        }
        for (what, ratio) in [
            ("spread", ours[0] / theirs[0]),
            ("speed", ours[1] / theirs[1]),
        ] {
            assert!(
                (0.8..1.25).contains(&ratio),
                "{what} is {ratio} of the model's with seed {seed}"
            );
        }
        assert!(returns > 20, "only {returns} balls left and came back");
    }
}

#[test]
fn an_hour_brings_no_collapse_drift_or_overflow() {
    let mut swarm = scattered(40, 2);
    for step in 1..=HOUR {
        swarm.step();
        if step % 256 == 0 {
            let balls = in_pixels(&swarm);
            let in_view = balls.iter().filter(|ball| is_in_view(ball)).count();
            let (spread, speed) = (root_mean_square(&balls, 0), root_mean_square(&balls, 1));
            assert!(
                in_view >= 28 && spread > 22.0 && speed > 0.3,
                "step {step}: {in_view} {spread} {speed}"
            );
        }
    }
}

#[test]
fn every_count_stays_in_view() {
    for count in 0..=41 {
        let mut swarm = scattered(count, count);
        for _ in 0..1000 {
            swarm.step();
        }
        let in_view = in_pixels(&swarm).into_iter().filter(is_in_view).count();
        assert!(2 * in_view >= swarm.len(), "{in_view} of {count}");
    }
}
