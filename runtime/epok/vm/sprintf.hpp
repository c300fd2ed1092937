// What psxlua's own archive takes from the program that links it.
#pragma once

/// Writes numbers and pointers as text, for Lua's messages. It knows the conversions `d`, `i`, `u`,
/// `x`, `p`, `c` and `s`, with no width or precision. A game may define its own.
extern "C" int luaI_sprintf(char* text, const char* format, ...);
