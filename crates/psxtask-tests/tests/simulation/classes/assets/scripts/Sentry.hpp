#include "epok.hpp"

enum class Mood : uint8_t { Idle, Alert };

struct Report {
    bool alive;
    epok::Fixed health;
};

class EPOK_CLASS(Blueprintable) Sentry : public epok::Actor3D {
public:
    EPOK_PROPERTY(EditAnywhere) epok::Fixed health = 100.0;
    EPOK_PROPERTY(EditAnywhere) Mood mood = Mood::Idle;
    EPOK_PROPERTY(EditAnywhere) epok::Ref<Sentry> partner;
    EPOK_COMPONENT(Name = "hitbox") epok::SphereCollider hitbox;

    EPOK_FUNCTION(BlueprintCallable) void wound(epok::Fixed amount = 10);
    EPOK_FUNCTION(BlueprintPure) Report report() const { return {health > 0, health}; }
    EPOK_FUNCTION(BlueprintEvent) virtual int32_t defeated(const epok::Vector3& where) {
        return where.x.integer();
    }

    void begin_play() override { mood = partner ? Mood::Alert : Mood::Idle; }
    void trigger_event(epok::ActorRef, epok::TriggerPhase) override { ++touches; }

private:
    EPOK_PROPERTY() int32_t bounty = 0;
    EPOK_PROPERTY() int32_t touches = 0;
};

namespace dice {
EPOK_FUNCTION(BlueprintPure) inline int32_t twice(int32_t n) { return 2 * n; }
} // namespace dice
