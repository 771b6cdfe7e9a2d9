//! The TI-92 Plus and the Voyage 200, under PedroM.

use ti89_harness::testing::Tester;
use ti89_harness::{Hardware, Model};
use ti89_linker::Request;

use crate::support::under_pedrom;

#[test]
fn the_demo_sits_in_a_clean_border_and_takes_keys() {
    let demo = ti89_linker::build(&Request {
        models: Model::ALL.into(),
        quiet: true,
        ..Request::default()
    })
    .unwrap();
    for model in [Model::Ti92Plus, Model::Voyage200] {
        let Some(config) = under_pedrom(model, Hardware::Hw2) else {
            return;
        };
        let mut tester = Tester::boot(demo.file_for(model), config);
        // The aquarium fills the picture to its edges, and stands still when paused.
        let picture = tester
            .keys("wait:0.5 5 wait:1.5 f3 wait:0.5")
            .machine()
            .picture();
        let mut levels = [0; 4];
        for (x, y) in (0..240).flat_map(|x| (0..128).map(move |y| (x, y))) {
            match (32..192).contains(&x) && (14..114).contains(&y) {
                true => levels[usize::from(picture.level(x, y))] += 1,
                false => assert_eq!(picture.get(x, y), 0, "{model:?}: ({x}, {y})"),
            }
        }
        assert!(
            levels.iter().all(|&count| count > 100),
            "{model:?}: {levels:?}"
        );
        tester.keys("esc wait:1 esc").assert_exits_within(1.0);
    }
}
