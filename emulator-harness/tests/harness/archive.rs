//! The stand-in's archive, and listing variables.

use ti89_file::{Attribute, Variable};
use ti89_harness::{Check, Config, Hardware, Machine, State};

use crate::support::{both_oses, data, finish, results, results_of, start};

const MACROS: &str = "
    .macro address_of name
    clr.w -(%sp); push_name \\name; rom SymFindPtr,6; move.w 12(%a0),%d0; romw HeapDeref,%d0
    .endm
    .macro move_sym call, name
    clr.l -(%sp); push_name \\name; rom \\call,8; result_word
    .endm
";

fn archived(name: &str, payload: &[u8]) -> Variable {
    let mut variable = data("main", name, payload);
    variable.attribute = Attribute::Archived;
    variable
}

fn with_plain_save(source: &str, config: Config) -> Machine {
    let variables = vec![archived("art", b"abcd"), data("main", "best", &[7; 1000])];
    start(
        &format!("{MACROS} {source}"),
        Config {
            variables,
            ..config
        },
    )
}

#[test]
fn a_collection_moves_what_is_archived_and_keeps_it_whole() {
    let source = "save; address_of art; move.l %a0,%a2; result 2(%a2); romw EM_GC,#0
        result 2(%a2); address_of art; result 2(%a0); leave";
    for hardware in Hardware::ALL {
        let mut machine = with_plain_save(source, Config::on(hardware));
        finish(&mut machine);
        let abcd = u32::from_be_bytes(*b"abcd");
        assert_eq!(results(&mut machine), [abcd, u32::MAX, abcd]);
    }
}

#[test]
fn garbage_must_be_collected_before_its_room_is_used() {
    let dirty = || Config {
        dirty_archive: true,
        ..Config::default()
    };
    let mut careless = with_plain_save("move_sym EM_moveSymToExtMem,best; rts", dirty());
    assert_eq!(careless.run_for(1.0), State::Faulted);
    assert_eq!(careless.faults()[0].check, Check::Dialog);

    let source = "clr.w -(%sp); pea 1010.w; rom EM_findEmptySlot,6; result %a0
        romw EM_GC,#0; move_sym EM_moveSymToExtMem,best; rts";
    let mut careful = with_plain_save(source, dirty());
    finish(&mut careful);
    assert_eq!(results(&mut careful), [0, 1]);
    assert_eq!(careful.variable("best"), Some(archived("best", &[7; 1000])));
}

#[test]
fn a_full_archive_or_heap_leaves_a_variable_where_it_was() {
    let config = Config {
        free_archive: Some(1000),
        free_memory: Some(4),
        ..Config::default()
    };
    let source = "move_sym EM_moveSymToExtMem,best; move_sym EM_moveSymFromExtMem,art; rts";
    let mut machine = with_plain_save(source, config);
    let before = machine.variables();
    finish(&mut machine);
    assert_eq!(
        (results(&mut machine), machine.variables()),
        (vec![0, 0], before)
    );
}

#[test]
fn unarchiving_leaves_garbage() {
    let source = "move_sym EM_moveSymFromExtMem,art; lea -8(%sp),%sp; move.l %sp,%a1
        clr.l -(%sp); clr.l -(%sp); clr.l -(%sp); clr.l -(%sp); pea 4(%a1); pea (%a1); rom EM_survey,24
        result (%sp)+; result (%sp)+; rts";
    let mut machine = with_plain_save(source, Config::default());
    finish(&mut machine);
    let stored = archived("art", b"abcd").stored().len() as u32;
    assert_eq!(results(&mut machine), [1, 0, 22 + stored]);
}

#[test]
fn hw1_has_six_sectors_and_what_is_left_over_stays_in_ram() {
    let names = ["aa", "bb", "cc", "dd", "ee", "ff", "gg"];
    for (hardware, in_archive) in [(Hardware::Hw1, 6), (Hardware::Hw2, 7)] {
        let config = Config {
            variables: names.map(|name| archived(name, &[1; 40_000])).into(),
            ..Config::on(hardware)
        };
        let mut machine = start("romw EM_GC,#0; rts", config);
        finish(&mut machine);
        let found = names.map(|name| machine.variable(name).unwrap().attribute);
        let count = found
            .iter()
            .filter(|&&found| found == Attribute::Archived)
            .count();
        assert_eq!(count, in_archive);
    }
}

#[test]
fn a_search_gives_each_variable_with_its_folder() {
    let source = "move.w #2,-(%sp); clr.l -(%sp); rom SymFindFirst,6
        1: cmpi.l #0x6C766C32,(%a0); beq 2f; rom SymFindNext; bra 1b
        2: rom SymFindFoldername; move.b (%a0),%d0; ext.w %d0; result_word
        rom SymFindPrev; result (%a0)
        push_name other; rom FolderFind,4; result_word; rts";
    for config in both_oses() {
        let variables = vec![data("games", "lvl1", b""), data("games", "lvl2", b"")];
        let expected = [b'g'.into(), u32::from_be_bytes(*b"lvl1"), 4];
        assert_eq!(
            results_of(
                source,
                Config {
                    variables,
                    ..config
                }
            ),
            expected
        );
    }
}

#[test]
fn the_heaps_table_follows_its_blocks() {
    let source = "save; roml HeapAlloc,#8; move.w %d0,%d3; rom HeapCompress; romw HeapDeref,%d3
        move.l 0xC8.w,%a1; move.l 4*HeapTable(%a1),%a1; move.w %d3,%d0; lsl.w #2,%d0
        sub.l (%a1,%d0.w),%a0; result %a0; romw HeapFree,%d3; leave";
    for config in both_oses() {
        assert_eq!(results_of(source, config), [0]);
    }
}
