//! The console layer's drivers, against stand-ins that behave as psx-spx says the hardware does.

use psxtask_emu::Bare;

const CHECK: &str = "#pragma once
inline int failed_line;
inline void check(bool holds, int line = __builtin_LINE()) {
    if (!holds && !failed_line) failed_line = line;
}
";

/// Runs a program whose `main` returns the line of its first failed check.
fn run(program: Bare, source: &str) {
    let program = program.file("check.hpp", CHECK).unwrap().source("main.cpp", source).unwrap();
    assert_eq!(
        program.boot().unwrap().run_to_exit(600).unwrap(),
        0,
        "the check on this line failed"
    );
}

/// A program that defines `port::submit` itself.
fn without_bus() -> Bare {
    Bare::new().unwrap().file("nugget/port.cpp", "").unwrap()
}

#[test]
fn a_slow_card_gets_its_rest_and_every_wrong_reply_is_noticed() {
    run(without_bus(), include_str!("slow_card.cpp"));
}

#[test]
fn a_pad_lives_on_after_its_analog_button_and_keeps_its_motors() {
    run(without_bus(), include_str!("dual_shock.cpp"));
}

#[test]
fn registers_get_the_documented_values_in_the_documented_order() {
    let program =
        Bare::new().unwrap().file("nugget/io.hpp", include_str!("traced_io.hpp")).unwrap();
    run(
        program.flag("-DNUGGET_PCSX_REDUX").flag("-fno-strict-aliasing"),
        include_str!("registers.cpp"),
    );
}
