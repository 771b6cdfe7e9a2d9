//! What the translator refuses, and choices that only size or speed would reveal.

use super::placement::Place;
use super::*;

const FUNCTION: &str = "_ZN4game4draw17h0123456789abcdefE";

/// A program whose entry calls `game::draw`, which has this body.
fn program(statics: &str, body: &str) -> String {
    format!(
        "{statics}\n\
         define void @__ti89_entry() {{\n  call void @{FUNCTION}(ptr null, i16 0, i16 0)\n  ret void\n}}\n\
         define internal void @{FUNCTION}(ptr %p, i16 %a, i16 %b) {{\n{body}\n  ret void\n}}\n"
    )
}

/// The C for the program's functions.
fn translate(ir: &str) -> Result<String, Error> {
    let program = load(ir, "")?;
    let translation = c::translate(&program, &Placement::new(&program)?, &Settings::default())?;
    let (_, source) = translation.sources.last().unwrap();
    Ok(source[source.find("void __f0").unwrap()..].to_owned())
}

#[test]
fn a_refusal_names_the_construct_and_the_function() {
    for (body, construct) in [
        ("%v = load <4 x i8>, ptr %p", "a SIMD vector"),
        ("%v = va_arg ptr %p, i32", "the instruction `va_arg`"),
        ("call void (ptr, ...) %p(ptr %p)", "a variadic call"),
        ("call void @llvm.clear_cache()", "`llvm.clear_cache`"),
        ("%v = alloca i8, i16 %a", "a local of variable size"),
        ("%v = alloca [300000 x i8]", "a local of 300000 bytes"),
        ("call void @missing()", "the undefined symbol `missing`"),
    ] {
        let message = translate(&program("", body)).unwrap_err().to_string();
        assert!(
            message.contains("`game::draw`") && message.contains(construct),
            "{message}"
        );
    }
}

#[test]
fn too_large_an_alignment_is_refused_by_name() {
    let ir = program(
        "@TABLE = global [2 x i8] zeroinitializer, align 512",
        "store ptr @TABLE, ptr %p",
    );
    let message = translate(&ir).unwrap_err().to_string();
    assert!(
        message.contains("`TABLE`") && message.contains("alignment of 512"),
        "{message}"
    );
}

#[test]
fn a_static_that_assembly_names_is_refused_if_it_would_have_to_slide() {
    let named = "call void asm sideeffect \"tst.w ${0:c}\", \"s\"(ptr @COUNT)";
    let outcome = |body: &str| translate(&program("@COUNT = global i32 0, align 4", body));
    assert!(outcome(named).is_ok());
    let error = outcome(&format!("{named}\nstore ptr @COUNT, ptr %p")).unwrap_err();
    assert!(error.to_string().contains("alignment of 4"), "{error}");
}

#[test]
fn a_static_is_slid_only_if_its_address_can_be_seen() {
    let place = |body| {
        let ir = program("@COUNT = global i32 0, align 4", body);
        let program = load(&ir, "").unwrap();
        Placement::new(&program)
            .unwrap()
            .of(program.find("COUNT").unwrap())
    };
    assert_eq!(
        place("store i32 1, ptr @COUNT, align 4"),
        Some(Place::Zeroed)
    );
    assert_eq!(place("store ptr @COUNT, ptr %p"), Some(Place::Aligned(0)));
}

#[test]
fn a_product_of_words_is_one_instruction() {
    for (first, second, expected) in [
        ("sext", "sext", "MULTIPLY(\"muls\""),
        ("zext", "zext", "MULTIPLY(\"mulu\""),
        ("zext nneg", "zext", "MULTIPLY(\"mulu\""),
        ("sext", "zext", "MULTIPLY_BY_WORD("),
    ] {
        let body = format!(
            "%x = {first} i16 %a to i32\n%y = {second} i16 %b to i32\n%z = mul i32 %x, %y\nstore i32 %z, ptr %p"
        );
        let source = translate(&program("", &body)).unwrap();
        assert!(source.contains(expected), "{source}");
    }
}

#[test]
fn a_bounds_check_makes_a_division_one_instruction() {
    let checked = |limit: u32| {
        let body = format!(
            "start:\n%x = load i32, ptr %p\n%c = icmp ult i32 %x, {limit}\n\
             br i1 %c, label %yes, label %no\n\
             yes:\n%r = urem i32 %x, 30\nstore i32 %r, ptr %p\nbr label %no\nno:"
        );
        translate(&program("", &body)).unwrap()
    };
    assert!(checked(30 << 16).contains("DIVIDE(\"divu\""));
    assert!(checked((30 << 16) + 1).contains("DIVIDE_BY_WORD("));
}

#[test]
fn locals_share_the_stack_unless_their_lives_overlap() {
    let slots = |marks: [&str; 4]| {
        let marks = marks.map(|mark| {
            format!(
                "call void @llvm.lifetime.{})",
                mark.replace(' ', ".p0(ptr %")
            )
        });
        let body = format!(
            "%x = alloca [100 x i8]\n%y = alloca [100 x i8]\n{}",
            marks.join("\n")
        );
        translate(&program("", &body))
            .unwrap()
            .matches("[50]")
            .count()
    };
    assert_eq!(slots(["start x", "end x", "start y", "end y"]), 1);
    assert_eq!(slots(["start x", "start y", "end x", "end y"]), 2);
}
