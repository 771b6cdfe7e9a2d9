//! `include_animation!`, which takes how a file's frames play.

use proc_macro2::TokenStream;
use quote::quote;
use ti89_art::{Direction, Timing};

use super::load;
use super::options::Options;

/// Each takes four bytes.
const MAX_CUES: usize = 4096;

pub fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let options = Options::parse_tag(input)?;
    let source = &options.source;
    let art = load::load(&source.path, &options).map_err(|cause| source.error(cause))?;
    let Script { cues, shown } = Script::of(&art.timing).map_err(|cause| source.error(cause))?;
    let cues = cues.iter().map(|(frame, time)| quote!((#frame, #time)));
    let limit = shown.map(|shown| quote!(.stopping_after(#shown)));
    let value = quote!(::ti89::sprite::Animation::timed(&[#(#cues),*]) #limit);
    Ok(source.constant(value, &[], &[]))
}

#[derive(Debug, PartialEq)]
struct Script {
    /// One cycle of frames and their milliseconds.
    cues: Vec<(u16, u16)>,
    /// How many cues play before it stops, if it does.
    shown: Option<u32>,
}

impl Script {
    fn of(timing: &Timing) -> Result<Self, String> {
        let count = timing.milliseconds.len();
        if count == 0 {
            return Err(
                "it is not animated: for the frames of a sheet, use `Animation::new`".into(),
            );
        }
        let (starts_at_end, bounces) = match timing.direction {
            Direction::Forward => (false, false),
            Direction::Reverse => (true, false),
            Direction::PingPong => (false, true),
            Direction::PingPongReverse => (true, true),
        };
        let back = (1..count - 1).rev().filter(|_| bounces);
        let order = (0..count).chain(back);
        let cue = |place: usize| {
            let frame = if starts_at_end {
                count - 1 - place
            } else {
                place
            };
            let time = timing.milliseconds[frame].max(1);
            let time = u16::try_from(time).map_err(|_| {
                format!("frame {frame} shows for {time} ms, and the most is 65,535")
            })?;
            Ok((frame as u16, time))
        };
        let cues = order
            .take(MAX_CUES + 1)
            .map(cue)
            .collect::<Result<Vec<_>, String>>()?;
        if cues.len() > MAX_CUES {
            return Err(format!("it plays over {MAX_CUES} frames before it repeats"));
        }
        // A ping-pong does not show the frame that it turns at twice.
        let each = count as u32 - u32::from(bounces);
        let shown =
            (timing.passes != 0).then(|| each * u32::from(timing.passes) + u32::from(bounces));
        Ok(Self { cues, shown })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(count: u32, direction: Direction, passes: u16) -> Vec<u16> {
        let milliseconds = (1..=count).map(|frame| 10 * frame).collect();
        let Script { cues, shown } = Script::of(&Timing {
            milliseconds,
            direction,
            passes,
        })
        .unwrap();
        assert!(cues.iter().all(|&(frame, time)| time == 10 * (frame + 1)));
        let frames = cues.iter().map(|cue| cue.0).cycle();
        frames.take(shown.unwrap_or(9) as usize).collect()
    }

    #[test]
    fn each_direction_plays_as_in_aseprite() {
        assert_eq!(
            played(3, Direction::Forward, 0),
            [0, 1, 2, 0, 1, 2, 0, 1, 2]
        );
        assert_eq!(played(3, Direction::Reverse, 2), [2, 1, 0, 2, 1, 0]);
        assert_eq!(
            played(4, Direction::PingPong, 0),
            [0, 1, 2, 3, 2, 1, 0, 1, 2]
        );
        assert_eq!(played(3, Direction::PingPong, 1), [0, 1, 2]);
        assert_eq!(
            played(3, Direction::PingPongReverse, 3),
            [2, 1, 0, 1, 2, 1, 0]
        );
        assert_eq!(played(2, Direction::PingPong, 2), [0, 1, 0]);
        assert_eq!(played(1, Direction::PingPong, 5), [0]);
    }

    #[test]
    fn what_cannot_play_says_why() {
        for (milliseconds, cause) in [
            (vec![], "not animated"),
            (vec![5, 70_000], "frame 1 shows for 70000 ms"),
            (vec![5; MAX_CUES + 1], "over 4096 frames"),
        ] {
            let timing = Timing {
                milliseconds,
                ..Timing::default()
            };
            assert!(Script::of(&timing).unwrap_err().contains(cause), "{cause}");
        }
    }
}
