// Starting a program again without loading it again.
#pragma once

namespace nugget {

/// Runs `main` again, with every variable as it first was, apart from those in the section
/// `.bss.nugget_kept`. No DMA may be under way.
[[noreturn]] void restart();

} // namespace nugget
