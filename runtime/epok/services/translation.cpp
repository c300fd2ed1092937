#include "epok/services/translation.hpp"

#include "epok/assets.hpp"
#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/services/text.hpp"

namespace epok {

namespace {

/// The entry with the empty key, which holds each language's name.
constexpr TextRef language_name = "assets/text#";

/// The name of the chosen language. The build refuses a longer one.
constinit Array<char, 32> chosen = {};

const char* find_in(const char* language, uint32_t id) {
    const Asset* asset = assets::find(extend_id(extend_id(id, "#"), language));
    return asset ? asset->data<char>() : nullptr;
}

void restore(const decltype(chosen)& name) {
    chosen = name;
    text::find_translation = [](uint32_t id) { return find_in(chosen.items, id); };
}

/// What follows `start` in `chars`, or null if they do not begin with it.
const char* after(const char* chars, const char* start) {
    while (*start && *chars == *start) ++chars, ++start;
    return *start ? nullptr : chars;
}

} // namespace

EPOK_KEPT(language) = reload::variable<restore>(chosen);

TextRef translate(Site site, Text key) {
    const uint32_t id = extend_id(language_name.key(), key.chars);
    if (assets::find(id)) return TextRef(AssetRef{id});
    if (EPOK_DEVELOPMENT) warn_once(site, Message() << "no text has the key " << key.chars);
    return text::make(Message() << key.chars, site);
}

void set_language(Site site, Text name) {
    reload::keep(epok_kept_language);
    if (!find_in(name.chars, language_name.key())) {
        if (EPOK_DEVELOPMENT) warn_once(site, Message() << "there is no language " << name.chars);
        return;
    }
    decltype(chosen) copy = {};
    for (uint32_t index = 0; index + 1 < copy.size() && name.chars[index]; ++index)
        copy[index] = name.chars[index];
    restore(copy);
}

TextRef language() { return text::make(Message() << language_name); }

TextRef text::replace(Site site, TextRef text, Text mark, const Message& replacement) {
    if (!*mark.chars) return text;
    Message result;
    const char *copied = chars(text), *at = copied;
    while (*at) {
        if (const char* rest = after(at, mark.chars)) {
            result.append(copied, at) << replacement.c_str();
            copied = at = rest;
        } else {
            ++at;
        }
    }
    return make(result.append(copied, at), site);
}

} // namespace epok
