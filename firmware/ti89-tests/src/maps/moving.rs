use ti89::map::{Body, Camera, Contacts, TileMap, TileSet};
use ti89::math::{Fixed32, Random};
use ti89::{Point, Rect, Size, Vector};

const WALL: u16 = 1;
const PLATFORM: u16 = 2;

/// A cell's number is its flags.
type Map = TileMap<'static, Vec<u8>>;

fn map(side: i16, columns: i16, cells: Vec<u8>) -> Map {
    TileMap::new(TileSet::new(side, &[0; 32]), columns, cells).with_flags(&[0, WALL, PLATFORM])
}

fn random_map(random: &mut Random) -> Map {
    let cells = (0..20 * 15)
        .map(|_| {
            [1, 2]
                .get(usize::from(random.below(14)))
                .copied()
                .unwrap_or(0)
        })
        .collect();
    map(8 << random.below(2), 20, cells).with_outside(random.below(2))
}

fn flags_by_pixel(map: &Map, area: Rect) -> u16 {
    let pixels = (0..area.height)
        .flat_map(|y| (0..area.width).map(move |x| Point::new(area.x + x, area.y + y)));
    pixels.fold(0, |flags, pixel| flags | map.flags(map.cell_at(pixel)))
}

fn random_box(map: &Map, random: &mut Random) -> Rect {
    let Size { width, height } = map.pixel_size();
    Rect::new(
        random.between(-20, width),
        random.between(-20, height),
        random.between(1, 25),
        random.between(1, 25),
    )
}

fn clear_body(map: &Map, random: &mut Random) -> Body {
    let mut boxes = std::iter::repeat_with(|| random_box(map, random));
    let mut body = Body::new(boxes.find(|&it| flags_by_pixel(map, it) == 0).unwrap());
    body.position += Vector::new(
        Fixed32::from_bits(random.next_u16().into()),
        Fixed32::from_bits(random.next_u16().into()),
    );
    body
}

fn speed(random: &mut Random) -> Fixed32 {
    Fixed32::from_bits(i32::from(random.next_u16() as i16) << random.below(11))
}

#[test]
fn an_area_has_the_flags_of_its_pixels() {
    let random = &mut Random::new(1);
    for _ in 0..20 {
        let map = random_map(random);
        for _ in 0..100 {
            let area = random_box(&map, random);
            assert_eq!(map.flags_in(area), flags_by_pixel(&map, area), "{area:?}");
        }
        assert_eq!(
            map.flags_in(Rect::new(-9, -9, i16::MAX, i16::MAX)),
            WALL | PLATFORM
        );
        assert_eq!(
            map.flags_in(Rect::new(i16::MAX, 0, 9, 9)),
            map.flags(Point::new(-1, 0))
        );
    }
}

#[test]
fn along_an_axis_a_body_stops_where_it_would_a_pixel_at_a_time() {
    let random = &mut Random::new(2);
    for _ in 0..1500 {
        let map = random_map(random);
        let mut body = clear_body(&map, random);
        body.velocity = match random.coin() {
            true => Vector::new(speed(random), Fixed32::ZERO),
            false => Vector::new(Fixed32::ZERO, speed(random)),
        };
        let (start, mut expected) = (body, body.bounds());
        let goal = (body.position + body.velocity).floor();
        let way = Point::new(
            (goal.x - expected.x).signum(),
            (goal.y - expected.y).signum(),
        );
        let stops = if way.y > 0 { WALL | PLATFORM } else { WALL };
        while expected.top_left() != goal {
            let next = Rect::at(expected.top_left() + way, body.size);
            if flags_by_pixel(&map, next) & stops != 0 {
                break;
            }
            expected = next;
        }
        let contacts = body.advance_on_platforms(&map, WALL, PLATFORM);
        assert_eq!(body.bounds(), expected, "{start:?}");
        if expected.top_left() == goal {
            assert_eq!(
                (body.position, contacts),
                (start.position + start.velocity, Contacts::default())
            );
        } else {
            let (left, right, above, below) = (way.x < 0, way.x > 0, way.y < 0, way.y > 0);
            assert_eq!(
                (body.velocity, contacts),
                (
                    Vector::ZERO,
                    Contacts {
                        left,
                        right,
                        above,
                        below
                    }
                )
            );
        }
    }
}

#[test]
fn no_speed_takes_a_body_into_a_wall_or_through_a_diagonal_one() {
    let random = &mut Random::new(3);
    for _ in 0..60 {
        // Its cells touch only at their corners.
        let fence =
            (0..20 * 20).map(|cell| u8::from(cell % 20 + cell / 20 == 19 || random.below(20) == 0));
        let map = map(8, 20, fence.collect()).with_outside(WALL);
        let mut body = clear_body(&map, random);
        let side_of_fence = |body: &Body| {
            let cell = map.cell_at(body.position.floor());
            cell.x + cell.y < 19
        };
        let side = side_of_fence(&body);
        for n in 0..60 {
            body.velocity = match n {
                0 => Vector::new(Fixed32::from_bits(i32::MAX), Fixed32::from_bits(i32::MIN)),
                _ => Vector::new(speed(random), speed(random)),
            };
            body.advance(&map, WALL);
            assert!(
                flags_by_pixel(&map, body.bounds()) == 0 && side_of_fence(&body) == side,
                "{body:?}"
            );
        }
    }
}

#[test]
fn a_body_slides_along_the_floor_of_the_widest_map_and_feels_it_in_every_step() {
    let map = map(16, 2047, [[0; 2047], [1; 2047]].concat());
    let mut body = Body::new(Rect::new(30_000, 0, 10, 12));
    body.velocity.y = Fixed32::from_int(9);
    for _ in 0..1000 {
        body.velocity += Vector::new(Fixed32::ZERO, Fixed32::from_bits(1));
        body.velocity.x = Fixed32::ratio(5, 2);
        assert!(body.advance(&map, WALL).below);
    }
    assert_eq!(body.bounds(), Rect::new(32_500, 4, 10, 12));
}

#[test]
fn a_camera_moves_as_little_as_it_must() {
    let random = &mut Random::new(4);
    let (view, slack) = (Rect::new(0, 8, 160, 92), Size::new(20, 5));
    for world in [Size::new(400, 300), Size::new(i16::MAX, 60)] {
        let mut camera = Camera::new(world).with_view(view).with_slack(slack);
        for _ in 0..200 {
            let target = Point::new(random.between(-50, world.width), random.between(-50, 350));
            let before = camera.position() + view.top_left();
            camera.follow(target);
            // Of all corners within the world, those that hold the target best; of them, the nearest.
            let best = |before: i16, target: i16, view: i16, slack: i16, world: i16| {
                let beyond = |corner: i16| {
                    (i32::from(corner + view / 2) - i32::from(target))
                        .abs()
                        .max(slack.into())
                };
                (0..=(world - view).max(0))
                    .min_by_key(|&corner| (beyond(corner), (corner - before).abs()))
                    .unwrap()
            };
            let x = best(before.x, target.x, view.width, slack.width, world.width);
            let y = best(before.y, target.y, view.height, slack.height, world.height);
            assert_eq!(camera.to_screen(Point::new(x, y)), view.top_left());
        }
        camera.center_on(Point::new(200, 0));
        assert_eq!(camera.position(), Point::new(120, -8));
    }
}
