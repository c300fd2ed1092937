// A game with its own main loop: it runs ten ticks and prints what the script counted.
#include <cstdio>
#include <cstdlib>

#include "classes/Mover.hpp"
#include "epok/core/report.hpp"
#include "epok/core/world.hpp"

void epok::platform::print(Severity, const char* line) { std::puts(line); }

void epok::platform::halt(const char* reason) {
    std::puts(reason);
    std::exit(1);
}

int main() {
    epok::world::start();
    for (int tick = 0; tick < 10; ++tick) epok::world::tick({});
    std::printf("%d\n", static_cast<Mover*>(epok::world::first_actor())->count);
}
