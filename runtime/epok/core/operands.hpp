// Parameter types whose arguments a script's compiler supplies or resolves.
#pragma once

#include "epok/core/object.hpp"

namespace epok {

/// The object whose method makes the call, which must be a `T`. Scripts leave it out.
template <class T> struct Caller {
    T* object;

    constexpr Caller(T* caller) : object(caller) {}
    constexpr T* operator->() const { return object; }
};

/// Where the call is, as `"file:line"`, or null. Scripts leave it out.
struct Site {
    const char* text = nullptr;
};

/// `Base` or a subclass. Scripts write its name as a string.
template <class Base> struct ClassName {
    const ClassInfo* info;

    constexpr ClassName(const ClassInfo& type) : info(&type) {}
};

/// A scene's index. Scripts write its name as a string.
struct SceneName {
    uint32_t index;
};

/// The characters of a script's text. A string literal's last as long as the game, and any other's
/// for the call. To keep a text, take a `TextRef`.
struct Text {
    const char* chars;

    constexpr Text(const char* literal) : chars(literal) {}
};

/// A method of the caller that has no parameters. Scripts write its name as a string.
struct Method {
    void (*invoke)(Object& caller);
    /// Made from the name, so an override is the same method as the one that it overrides.
    uint32_t id;

    /// `name` is what scripts call the method, if that is not its name in C++.
    template <class T, auto method> static consteval Method of(const char* name = nullptr) {
        return {call<T, method>, name ? console_id(0, name) : id_of<method>()};
    }
    friend constexpr bool operator==(Method a, Method b) { return a.id == b.id; }

private:
    template <class T, auto method> static void call(Object& caller) {
        (static_cast<T&>(caller).*method)();
    }

    /// GCC and Clang both end this function's own name with `&Class::name]`, as long as no alias
    /// such as `uint32_t` is in its signature.
    template <auto method> static consteval unsigned id_of() {
        char name[sizeof __PRETTY_FUNCTION__] = {};
        for (uint32_t index = 0, length = 0; __PRETTY_FUNCTION__[index]; ++index) {
            const char letter = __PRETTY_FUNCTION__[index];
            if (letter == ':')
                length = 0;
            else if (letter != ']')
                name[length++] = letter;
            name[length] = 0;
        }
        return console_id(0, name);
    }
};

/// The object's reflected method with this id. If it has none, `invoke` is null.
Method find_method(const Object& object, uint32_t id);

/// One line of text, cut at a character within `capacity`. Scripts pass any number of strings and
/// values, and the compiler writes `epok::Message() << "score " << score`.
class Message {
public:
    static constexpr uint32_t capacity = 191;

    Message() { chars_[0] = 0; }

    Message& operator<<(const char* text);
    Message& operator<<(bool value) { return *this << (value ? "true" : "false"); }
    Message& operator<<(int value);
    Message& operator<<(unsigned value);
    // `int32_t` is `long` with some toolchains.
    Message& operator<<(long value) { return *this << static_cast<int>(value); }
    Message& operator<<(unsigned long value) { return *this << static_cast<unsigned>(value); }
    Message& operator<<(Fixed value);
    Message& operator<<(Vector2 value);
    Message& operator<<(const Vector3& value);
    /// The object's name, as `hero` or `hero/Body`, or `null`.
    Message& operator<<(Handle handle);
    /// It needs `epok/core/text.hpp`.
    Message& operator<<(TextRef text);
    template <class T> auto operator<<(const T& piece) -> decltype(piece.write_to(*this)) {
        return piece.write_to(*this);
    }
    /// Adds the characters up to `end`, or up to a zero byte.
    Message& append(const char* text, const char* end);

    /// Whether something was left out.
    bool is_cut() const { return is_cut_; }
    const char* c_str() const { return chars_; }
    uint32_t size() const { return size_; }

private:
    uint16_t size_ = 0;
    bool is_cut_ = false;
    char chars_[capacity + 1];
};

} // namespace epok
