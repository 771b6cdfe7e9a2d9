//! The part of the start-up that few programs need: sliding the aligned statics into place, and
//! writing the pointers that the OS cannot relocate.

use super::context::{Context, label};
use super::function::Writer;
use super::memory::Location;
use super::tables::Tables;
use crate::backend::assembly::Goal;
use crate::backend::ir::Static;
use crate::backend::placement::Place;

pub const PLACE_STATICS: &str = "__ti89_place_statics";

/// Empty if there is nothing to do.
pub(super) fn place_statics(context: &Context<'_>, tables: &mut Tables) -> String {
    let placement = context.placement;
    let mut writer = Writer::new(context, tables, Goal::Size);
    for (id, definition) in context.program.statics() {
        if let Some(Place::Outside { .. }) = placement.of(id) {
            continue;
        }
        if let Some(Place::Aligned(_)) = placement.of(id)
            && !definition.constant
        {
            let (address, size) = (writer.address(id, 0), definition.bytes.len());
            writer.statement(match definition.bytes.iter().all(|byte| *byte == 0) {
                true => format!("FILL({address}, 0, {size})"),
                false => format!(
                    "extern u8 __i{0}[]; BLOCK(\"copy\", {address}, __i{0}, {size})",
                    id.0
                ),
            });
        }
        if placement.of(id) == Some(Place::Zeroed) {
            for (at, byte) in definition
                .bytes
                .iter()
                .enumerate()
                .filter(|(_, byte)| **byte != 0)
            {
                writer.statement(format!("{}[{at}] = {byte}", label(id)));
            }
        }
        for pointer in &definition.pointers {
            if placement.is_set_at_start(id, pointer) {
                let mut owner = writer.address(id, 0);
                owner.parity = Some(0);
                let target = writer.address(pointer.target, pointer.offset);
                writer.statement(format!("HIDE({owner}); HIDE({target})"));
                writer.store(
                    &Location {
                        pointer: owner,
                        volatile: true,
                    },
                    pointer.at,
                    4,
                    &target,
                );
            }
        }
    }
    let slides = |(id, definition): (_, &Static)| {
        definition.constant && matches!(placement.of(id), Some(Place::Aligned(_)))
    };
    let (size, align) = (placement.block_size, placement.block_align);
    let slide = match placement.has_block() {
        true if context.program.statics().any(slides) => {
            format!("ALIGN_BLOCK({align}); SLIDE_BLOCK({size});")
        }
        true => format!("ALIGN_BLOCK({align});"),
        false if writer.body.is_empty() => return String::new(),
        false => String::new(),
    };
    format!("void {PLACE_STATICS}(void) {{ {slide} {} }}\n", writer.body)
}
