#include "Sentry.hpp"

void Sentry::wound(epok::Fixed amount) {
    health -= amount;
    if (health <= 0) bounty = defeated(transform.position);
}
