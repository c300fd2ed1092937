//! Boot ROMs for emulators, in place of Sony's BIOS.
//!
//! They serve two of its calls, `setjmp` and `longjmp`, which psxlua's own archive makes. A program
//! calls function A(n) by jumping to address 0xa0 with n in register t1.

/// Where a ROM's resident program, such as the disc loader, must be linked: below any game.
pub const RESIDENT_ORIGIN: u32 = 0x8000_1000;

const SIZE: usize = 512 * 1024;
const BASE: u32 = 0xbfc0_0000;
/// Mednafen and its libretro port write a call to their own executable loader here.
const LOADER_HOOK: u32 = 0x6990;
/// Where a program jumps for a call of the A table, and where in the ROM that leads.
const A_VECTOR: u32 = 0xa0;
const SERVICES_OFFSET: usize = 0x1000;
const SETJMP: i32 = 0x13;
const LONGJMP: i32 = 0x14;
/// The registers in a `jmp_buf`, in order: ra, sp, fp, s0 to s7, and gp.
const JUMP_BUFFER: [u32; 12] = [RA, 29, 30, 16, 17, 18, 19, 20, 21, 22, 23, 28];
const RESIDENT_OFFSET: usize = 0x1_0000;
const EXE_HEADER: usize = 2048;

/// The ROM that starts the executable which the emulator was given.
pub fn for_executables() -> Vec<u8> {
    let mut code = set_up_machine();
    code.jump(BASE + LOADER_HOOK);
    code.into_rom()
}

/// The ROM that starts a program which the host has put in RAM.
pub fn for_preloaded(entry: u32) -> Vec<u8> {
    let mut code = set_up_machine();
    code.jump(entry);
    code.into_rom()
}

/// The ROM that starts `executable`, a PS-X EXE linked at [`RESIDENT_ORIGIN`].
pub fn with_resident(executable: &[u8]) -> Vec<u8> {
    let payload = &executable[EXE_HEADER..];
    let mut code = set_up_machine();
    code.copy(BASE + RESIDENT_OFFSET as u32, RESIDENT_ORIGIN, payload.len() as u32);
    code.jump(RESIDENT_ORIGIN);
    let mut rom = code.into_rom();
    rom[RESIDENT_OFFSET..][..payload.len()].copy_from_slice(payload);
    rom
}

fn set_up_machine() -> Code {
    let mut code = Code::default();
    code.store(0xfffe_0130, 0x0001_e988); // the instruction cache and the scratchpad on
    code.store(0x1f80_1060, 0x0000_0b88); // RAM size
    code.store(0x1f80_1014, 0x2009_31e1); // the SPU's bus timing
    code.store(0x1f80_1018, 0x0002_0843); // the CD drive's
    code.store(0x1f80_1020, 0x0003_1125); // the delays that they share
    let mut vector = Code::default();
    vector.jump(BASE + SERVICES_OFFSET as u32);
    for (address, instruction) in (A_VECTOR..).step_by(4).zip(vector.0) {
        code.store(address, instruction);
    }
    code
}

fn services() -> Code {
    let mut code = Code::default();
    // Each moves the registers one way, and gives its result: 0, or `longjmp`'s second argument.
    for (function, transfer, result) in [(SETJMP, Op::Sw, ZERO), (LONGJMP, Op::Lw, A1)] {
        let mut body = Code::default();
        for (offset, register) in (0..).step_by(4).zip(JUMP_BUFFER) {
            body.emit(transfer, register, A0, offset);
        }
        body.0.push(jump_to(RA));
        body.emit(Op::Addiu, V0, result, 0);

        code.emit(Op::Addiu, T0, ZERO, function);
        code.emit(Op::Bne, T0, T1, 1 + body.0.len() as i32);
        code.0.push(NOP);
        code.0.extend(body.0);
    }
    // Any other call is reported as a trap, with its caller.
    code.0.push(BREAK);
    code
}

/// The few MIPS instructions that a ROM needs, so that making one takes no cross-compiler.
#[derive(Default)]
struct Code(Vec<u32>);

const ZERO: u32 = 0;
const V0: u32 = 2;
const A0: u32 = 4;
const A1: u32 = 5;
const T0: u32 = 8;
const T1: u32 = 9;
const T2: u32 = 10;
const T3: u32 = 11;
const RA: u32 = 31;
const NOP: u32 = 0;
const BREAK: u32 = 0x0d;

fn jump_to(register: u32) -> u32 {
    register << 21 | 0x08
}

#[derive(Clone, Copy)]
enum Op {
    Bne = 0x05,
    Addiu = 0x09,
    Ori = 0x0d,
    Lui = 0x0f,
    Lw = 0x23,
    Sw = 0x2b,
}

impl Code {
    fn emit(&mut self, op: Op, target: u32, source: u32, immediate: i32) {
        self.0.push((op as u32) << 26 | source << 21 | target << 16 | immediate as u32 & 0xffff);
    }

    fn load(&mut self, register: u32, value: u32) {
        self.emit(Op::Lui, register, 0, (value >> 16) as i32);
        self.emit(Op::Ori, register, register, value as i32);
    }

    fn store(&mut self, address: u32, value: u32) {
        self.load(T0, address);
        self.load(T1, value);
        self.emit(Op::Sw, T1, T0, 0);
    }

    fn copy(&mut self, from: u32, to: u32, size: u32) {
        self.load(T0, from);
        self.load(T1, to);
        self.load(T2, from + size);
        self.emit(Op::Lw, T3, T0, 0);
        self.emit(Op::Addiu, T0, T0, 4);
        self.emit(Op::Sw, T3, T1, 0);
        self.emit(Op::Bne, T0, T2, -4);
        self.emit(Op::Addiu, T1, T1, 4);
    }

    fn jump(&mut self, address: u32) {
        self.load(T0, address);
        self.0.extend([jump_to(T0), NOP]);
    }

    fn into_rom(mut self) -> Vec<u8> {
        self.0.resize(SERVICES_OFFSET / 4, NOP);
        self.0.extend(services().0);
        let mut rom: Vec<u8> = self.0.into_iter().flat_map(u32::to_le_bytes).collect();
        rom.resize(SIZE, 0);
        rom
    }
}
