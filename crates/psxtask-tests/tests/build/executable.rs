//! What every build checks before it publishes an executable.

use std::fs;

use psxtask_testkit::Game;

use crate::support::*;

/// A game whose start-up holds these lines of assembly. The assembler is the judge of their bits.
fn with_assembly(game: &Game, lines: &str) {
    let assembly = format!(
        ".set push\\n.set noreorder\\n.set noat\\n.set hardfloat\\n{}\\n.set pop",
        lines.replace(';', "\\n")
    );
    let source = format!(
        "static struct Probe {{ [[gnu::noinline]] Probe() {{ asm volatile(\"{assembly}\"); }} }} probe;\n"
    );
    game.write("assets/scripts/probe.cpp", source);
}

#[test]
fn only_mips_one_and_the_gte_pass_the_scan() {
    let game = game();
    let three_registers = "add addu sub subu and or xor nor slt sltu sllv srlv srav"
        .split(' ')
        .map(|name| format!("{name} $9,$10,$11;"));
    let immediates = "addi addiu slti sltiu andi ori xori sll srl sra"
        .split(' ')
        .map(|name| format!("{name} $9,$10,31;"));
    let memory = "lb lh lwl lw lbu lhu lwr sb sh swl sw swr lwc2 swc2"
        .split(' ')
        .map(|name| format!("{name} $9,4($10);"));
    let branches = "bltz bgez bltzal bgezal blez bgtz beqz bnez"
        .split(' ')
        .map(|name| format!("{name} $9,1f;nop;"));
    let others = "1:;j 1b;nop;jal 1b;nop;jr $9;nop;jalr $9;nop;lui $9,1;mult $9,$10;multu $9,$10;div $0,$9,$10;divu $0,$9,$10;\
                  mfhi $9;mflo $9;mthi $9;mtlo $9;syscall;break 7;mfc0 $9,$12;mtc0 $9,$12;rfe;\
                  mfc2 $9,$1;mtc2 $9,$1;cfc2 $9,$1;ctc2 $9,$1;cop2 0x0180001;cop2 0x1a0003f";
    with_assembly(
        &game,
        &(three_registers.chain(immediates).chain(memory).chain(branches).collect::<String>()
            + others),
    );
    game.build();

    let later = [
        "mul $9,$10,$11",
        "clz $9,$10",
        "teq $9,$10",
        "movn $9,$10,$11",
        "rotr $9,$10,3",
        "rotrv $9,$10,$11",
        "seb $9,$10",
        "ext $9,$10,1,2",
        "beql $9,$10,1f;1:",
        "bgezl $9,1f;1:",
        "ll $9,0($10)",
        "sync",
        "eret",
        "jr.hb $9",
        "add.s $f0,$f2,$f4",
        "lwc1 $f0,0($9)",
        "tlbwi",
        "cop2 0x02",
    ];
    for instruction in later {
        with_assembly(&game, &format!(".set mips32r2;{instruction};nop"));
        game.run(&["psx"]).failed_with("in Probe::Probe, is neither MIPS I nor the GTE's");
        assert!(executables(&game).is_empty(), "{instruction}");
    }
}

#[test]
fn overflowing_ram_names_the_figures_and_the_largest_user() {
    let source =
        "volatile char hoard[2000000];\nstatic struct Keep { Keep() { hoard[1] = 1; } } keep;\n";
    let game = game().file("assets/scripts/hoard.cpp", source);
    let outcome =
        game.run(&["psx"]).failed_with("overflows the console's 2097152 bytes of RAM by ");
    assert!(outcome.stderr.contains("2000000  hoard"), "{}", outcome.stderr);
    assert!(executables(&game).is_empty());

    game.write(
        "assets/scripts/hoard.cpp",
        source.replace("volatile char hoard[2000000]", "extern volatile char hoard[]"),
    );
    game.run(&["psx"]).failed_with("undefined reference to `hoard'");
}

#[test]
fn a_script_error_has_its_place_and_leaves_no_executable() {
    let game = game();
    game.build();
    game.run(&["psx", "--release"]).succeeded();
    game.write(MOVER, counter("Mover", 1).replace("+ 1", "+ missing"));
    let outcome = game.run(&["psx"]).failed_with("missing");
    assert!(outcome.stderr.starts_with("assets/scripts/Mover.lua:4:31: "), "{}", outcome.stderr);
    assert_eq!((outcome.stdout.as_str(), executables(&game).len()), ("", 0));

    game.write(MOVER, counter("Mover", 1));
    game.build();
    game.write("Cargo.toml", game.read("Cargo.toml") + "frame_rat = 30\n");
    game.run(&["psx"]).failed_with("Cargo.toml:");
    assert!(executables(&game).is_empty());
}

#[test]
fn a_second_build_starts_no_compiler_and_the_release_cube_is_small() {
    let game = Game::copy_of(BINARY, "examples/cube").settings("toolchain_prefix = \"tools/psx\"");
    for name in ["gcc", "g++"] {
        script(
            &game,
            &format!("tools/psx-{name}"),
            &format!("echo >> \"$0.log\"\nexec ccache mipsel-linux-gnu-{name} \"$@\""),
        );
    }
    let build =
        || Messages::of(game.command().args(["psx", "--release"]).env("PSXTASK_LAUNCHER", ""));
    let image = build().executable();
    assert!(image.starts_with(b"PS-X EXE") && image.len() <= 30 << 10, "{} bytes", image.len());

    fs::remove_file(game.root().join("tools/psx-g++.log")).unwrap();
    assert_eq!(build().all("artifact")[0]["fresh"], true);
    assert!(!game.has("tools/psx-g++.log"));
}
