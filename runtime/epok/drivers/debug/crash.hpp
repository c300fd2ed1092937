// Stops a game that has crashed, hung or overflowed its stack, and says so: in the mailbox, and in
// development builds also on the screen and the serial port.
#pragma once

namespace epok::crash {

/// Starts checking the stack and the game's progress, about 500 times a second.
void start_watching();

} // namespace epok::crash
