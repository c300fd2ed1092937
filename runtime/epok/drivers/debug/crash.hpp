// Stops a game that has crashed, hung or overflowed its stack, and says why: on the screen and in
// the mailbox. A development build adds the registers, and repeats it all on the serial port.
//
// The console has no memory protection, so a stack overflow is found by a guard word, and a hang by
// the timer's interrupt. The report runs on the interrupt stack and uses no DMA, since the game's
// own stack and frames may be what went wrong.
#pragma once

namespace epok::crash {

/// Starts checking the stack and the game's progress, about 500 times a second.
void start_watching();

} // namespace epok::crash
