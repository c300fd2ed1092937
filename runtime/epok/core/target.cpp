#include "epok/core/target.hpp"

#include "epok-config.hh"
#include "epok/core/report.hpp"

namespace epok {
namespace {

[[gnu::cold, gnu::noinline]] void warn(const Object* object, const ClassInfo& type,
                                       const char* function, Site site) {
    Message message;
    message << function << " did nothing: ";
    if (object)
        message << object->actor().class_info().name << " has no " << type.name;
    else
        message << "this reference is null or stale";
    warn_once(site, message);
}

} // namespace

Object* find_target(ObjectRef target, const ClassInfo& type, const char* function, Site site) {
    Object* const object = target.object_or_queued();
    Object* found = object;
    if (object && !object->class_info().is_a(type)) found = object->actor().find_component(type);
    if (EPOK_DEVELOPMENT && !found) warn(object, type, function, site);
    return found;
}

} // namespace epok
