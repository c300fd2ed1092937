#include "epok.hpp"

enum class Size : uint8_t { Small, Large = 200 };

namespace zoo {

/// Appends one decimal digit for each event, so that a number shows their order.
class EPOK_CLASS(Blueprintable, Cardinality = Multiple) Trace : public epok::ActorComponent {
public:
    EPOK_PROPERTY(EditAnywhere) int32_t digit = 0;
    EPOK_PROPERTY(EditAnywhere) int32_t ticks = 0;

    void tick(epok::Fixed) override;
};

class EPOK_CLASS(Blueprintable) Animal : public epok::Actor3D {
public:
    EPOK_COMPONENT(Name = "pulse") Trace pulse;
    EPOK_PROPERTY(EditAnywhere) epok::Ref<Trace> watched;
    EPOK_PROPERTY(EditAnywhere) epok::Array<epok::ActorRef, 3> friends;
    EPOK_PROPERTY(EditAnywhere) Size size = Size::Small;
    EPOK_PROPERTY(EditAnywhere) bool tame = false;

private:
    EPOK_PROPERTY(EditAnywhere) epok::Fixed weight = 1.5;
};

/// The digits of the traces that have ticked since the last call.
EPOK_FUNCTION(BlueprintCallable) int32_t take_order();

} // namespace zoo
