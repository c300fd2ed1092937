// The serial port at the back of the console, which a development cable connects to a terminal.
//
// PCSX-Redux prints what is written to a port of its own instead. Writing there is a bus error on a
// retail console, so only a build with NUGGET_PCSX_REDUX does.
#pragma once

namespace nugget::serial {

/// Sends a line through the serial port at 115,200 baud, 8N1, and waits for it to leave.
/// With no cable, which shows as CTS being off, it returns at once.
void write_line(const char* line);

} // namespace nugget::serial
