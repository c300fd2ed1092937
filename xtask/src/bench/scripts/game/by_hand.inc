// The workloads in C++, over three kinds of arithmetic.

#define INLINE [[gnu::always_inline]] static inline

/// No checks at all: right only while every product fits in 32 bits, as it does here.
struct Wrapping {
    INLINE int32_t add(int32_t a, int32_t b) { return a + b; }
    INLINE int32_t sub(int32_t a, int32_t b) { return a - b; }
    INLINE int32_t imul(int32_t a, int32_t b) { return a * b; }
    INLINE int32_t idiv(int32_t a, int32_t b) { return a / b; }
    INLINE int32_t imod(int32_t a, int32_t b) { return a % b; }
    INLINE int32_t fmul(int32_t a, int32_t b) { return a * b / 4096; }
    INLINE int32_t fdiv(int32_t a, int32_t b) { return a * 4096 / b; }
};

/// The language's rules, kept the obvious way: compute in 64 bits, then clamp.
template <bool tuned> struct Widening {
    INLINE int32_t clamp(int64_t wide) {
        int32_t word = wide > INT32_MAX ? INT32_MAX : wide < INT32_MIN ? INT32_MIN : int32_t(wide);
        // Otherwise GCC carries all 64 bits on, and may spend three multiplications on the next
        // one.
        if (tuned) asm("" : "+r"(word));
        return word;
    }
    INLINE int32_t add(int32_t a, int32_t b) { return clamp(int64_t(a) + b); }
    INLINE int32_t sub(int32_t a, int32_t b) { return clamp(int64_t(a) - b); }
    INLINE int32_t imul(int32_t a, int32_t b) { return clamp(int64_t(a) * b); }
    INLINE int32_t idiv(int32_t a, int32_t b) { return b ? clamp(int64_t(a) / b) : 0; }
    INLINE int32_t imod(int32_t a, int32_t b) { return b ? clamp(int64_t(a) % b) : 0; }
    INLINE int32_t fmul(int32_t a, int32_t b) { return clamp(int64_t(a) * b / 4096); }
    INLINE int32_t fdiv(int32_t a, int32_t b) { return b ? clamp(int64_t(a) * 4096 / b) : 0; }
};

using Widened = Widening<false>;
using Tuned = Widening<true>;

template <class Math> struct ByHand : Math {
    using Math::add, Math::sub, Math::imul, Math::idiv, Math::imod, Math::fmul, Math::fdiv;

    INLINE Fixed sum(Fixed a, Fixed b) { return {add(a.raw(), b.raw()), Fixed::RAW}; }
    INLINE Fixed less(Fixed a, Fixed b) { return {sub(a.raw(), b.raw()), Fixed::RAW}; }
    INLINE Fixed times(Fixed a, Fixed b) { return {fmul(a.raw(), b.raw()), Fixed::RAW}; }
    INLINE Fixed over(Fixed a, Fixed b) { return {fdiv(a.raw(), b.raw()), Fixed::RAW}; }

    struct Empty : EmptyState {
        void tick(Fixed) override {}
    };

    struct Bouncing : BouncingState {
        void tick(Fixed delta) override {
            speed = sum(speed, times(gravity, delta));
            height = sum(height, times(speed, delta));
            if (height < 0) {
                height = less(0, height);
                speed = times(less(0, speed), bounce);
            }
            ticks = add(ticks, 1);
        }
    };

    struct Spring : SpringState {
        void tick(Fixed delta) override {
            const Fixed pull_x = less(times(less(goal_x, x), stiffness), times(speed_x, damping));
            const Fixed pull_y = less(times(less(goal_y, y), stiffness), times(speed_y, damping));
            speed_x = sum(speed_x, times(pull_x, delta));
            speed_y = sum(speed_y, times(pull_y, delta));
            x = sum(x, times(speed_x, delta));
            y = sum(y, times(speed_y, delta));
            energy = times(sum(times(speed_x, speed_x), times(speed_y, speed_y)), 0.5);
        }
    };

    struct Gauge : GaugeState {
        void tick(Fixed delta) override {
            elapsed = sum(elapsed, delta);
            progress = over(elapsed, duration);
            pace = over(distance, elapsed);
            score = add(score, 7);
            tens = imod(idiv(score, 10), 10);
            share = idiv(score, players);
        }
    };

    struct Fighter : FighterState {
        // It lies beside the methods that it calls, so it never shares their cache lines.
        [[gnu::hot]] void tick(Fixed delta) override {
            if (epok::input::held(14u, 0u) || epok::input::pressed(15u, 0u)) heal(1.0);
            wound(delta);
            if (!is_alive()) heal(0.5);
        }
    };

    struct Mover : MoverState {
        void tick(Fixed delta) override {
            transform.rotation.y = sum(transform.rotation.y, times(spin, delta));
            transform.position.x = sum(transform.position.x, times(speed, delta));
            transform.position.z = less(transform.position.z, times(0.5, delta));
            if (transform.position.x > 2.0) transform.position.x = -2.0;
        }
    };

    struct Sentry : SentryState {
        void tick(Fixed delta) override {
            timer = less(timer, delta);
            if (state == 0) {
                if (timer <= 0) state = 1, timer = 0.4;
            } else if (state == 1) {
                alert = add(alert, 3);
                if (alert > 40 && ammo > 0) {
                    state = 2;
                } else if (timer <= 0) {
                    state = 0, timer = 0.25;
                }
            } else if (state == 2) {
                ammo = sub(ammo, 1);
                if (ammo == 0) state = 3, timer = 0.3;
            } else if (timer <= 0) {
                ammo = 12, alert = 0, state = 0;
            }
        }
    };

    // A game's classes are in separate files, so a parent's method is never inlined.
    struct Enemy : EnemyState {
        [[gnu::noipa]] virtual Fixed pace() { return speed; }
        [[gnu::noipa]] void tick(Fixed delta) override {
            travelled = sum(travelled, times(pace(), delta));
        }
    };

    struct Boss : Enemy {
        [[gnu::noipa]] Fixed pace() override { return sum(Enemy::pace(), this->rage); }
        void tick(Fixed delta) override {
            Enemy::tick(delta);
            this->rage = sum(this->rage, delta);
        }
    };

    struct Missile : MissileState {
        INLINE void steer(Fixed& place, Fixed& speed, Fixed goal, Fixed agility, Fixed delta) {
            speed = sum(speed, times(less(times(less(goal, place), agility), speed), delta));
            place = sum(place, times(speed, delta));
        }
        void tick(Fixed delta) override {
            steer(transform.position.x, velocity.x, goal.x, agility, delta);
            steer(transform.position.y, velocity.y, goal.y, agility, delta);
            steer(transform.position.z, velocity.z, goal.z, agility, delta);
        }
    };

    struct Weapons : WeaponsState {
        void tick(Fixed delta) override {
            for (Fixed& cooldown : cooldowns) {
                if (cooldown > 0) cooldown = less(cooldown, delta);
            }
            const int32_t slot = imod(selected, 8);
            selected = add(slot, 1);
            if (cooldowns[slot] <= 0) {
                cooldowns[slot] = 0.3;
                shots[slot] = add(shots[slot], 1);
            }
        }
    };

    struct Hunter : HunterState {
        void tick(Fixed delta) override {
            FighterState* target = prey.get();
            if (!target) return;
            gap = less(target->transform.position.x, transform.position.x);
            if (target->health > 0) {
                target->wound(delta);
            } else {
                target->health = 0.5;
            }
            seen = target->health;
        }
    };

    // Indices and counts that cannot overflow use plain arithmetic in every version.
    struct Sorter : SorterState {
        void tick(Fixed) override {
            int32_t latest = seed;
            for (int32_t& score : scores) score = latest = imod(add(imul(latest, 75), 74), 65537);
            seed = latest;
            for (int32_t* next = scores.begin() + 1; next != scores.end(); ++next) {
                const int32_t value = *next;
                int32_t* at = next;
                for (; at != scores.begin() && at[-1] > value; --at) at[0] = at[-1];
                *at = value;
            }
        }
    };

    struct Seeker : SeekerState {
        void tick(Fixed) override {
            static constexpr int32_t steps[] = {1, -1, side, -side};
            int32_t distances[side * side] = {}, queue[side * side];
            int32_t* tail = queue;
            distances[*tail++ = side + 1] = 1;
            for (const int32_t* head = queue; head != tail; ++head) {
                const int32_t cell = *head;
                for (const int32_t step : steps) {
                    if (walls[cell + step] || distances[cell + step] != 0) continue;
                    distances[*tail++ = cell + step] = distances[cell] + 1;
                }
            }
            total = add(add(total, tail - queue), distances[side * side - side - 2]);
        }
    };

    struct Rope : RopeState {
        INLINE void swing(Rope& rope, uint32_t knot, Fixed epok::Vector3::*axis, Fixed delta) {
            const Fixed here = rope.knots[knot].*axis;
            const Fixed pull = sum(less(rope.knots[knot - 1].*axis, here), less(rope.knots[knot + 1].*axis, here));
            Fixed& speed = rope.speeds[knot].*axis;
            speed = sum(times(speed, rope.drag), times(sum(times(pull, rope.stiffness), rope.gravity.*axis), delta));
            rope.knots[knot].*axis = sum(here, times(speed, delta));
        }
        void tick(Fixed delta) override {
            for (uint32_t knot = 1; knot + 1 < knots.size(); ++knot) {
                swing(*this, knot, &epok::Vector3::x, delta);
                swing(*this, knot, &epok::Vector3::y, delta);
                swing(*this, knot, &epok::Vector3::z, delta);
            }
        }
    };
};
