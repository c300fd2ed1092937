#include "epok.hpp"

namespace faults {

EPOK_FUNCTION(BlueprintCallable) void write_misaligned();
EPOK_FUNCTION(BlueprintCallable) int32_t recurse(int32_t depth);
EPOK_FUNCTION(BlueprintCallable) void spin();
EPOK_FUNCTION(BlueprintCallable) void spin_with_interrupts_off();
/// Takes at least this many cycles.
EPOK_FUNCTION(BlueprintCallable) void burn(int32_t cycles);
EPOK_FUNCTION(BlueprintCallable) int32_t mode();

} // namespace faults
