#include "epok/vm/sprintf.hpp"

#include <stdarg.h>
#include <stdint.h>

namespace {

char* write_digits(char* end, uint32_t value, uint32_t base) {
    if (value >= base) end = write_digits(end, value / base, base);
    *end = "0123456789abcdef"[value % base];
    return end + 1;
}

char* write_text(char* end, const char* text) {
    while (*text) *end++ = *text++;
    return end;
}

char* convert(char* end, char conversion, va_list& arguments) {
    switch (conversion) {
    case 'd':
    case 'i': {
        const int value = va_arg(arguments, int);
        if (value < 0) return write_digits(write_text(end, "-"), -uint32_t(value), 10);
        return write_digits(end, value, 10);
    }
    case 'u': return write_digits(end, va_arg(arguments, unsigned), 10);
    case 'x': return write_digits(end, va_arg(arguments, unsigned), 16);
    case 'p': return write_digits(write_text(end, "0x"), uintptr_t(va_arg(arguments, void*)), 16);
    case 's': return write_text(end, va_arg(arguments, const char*));
    case 'c': *end = char(va_arg(arguments, int)); return end + 1;
    default: *end = conversion; return end + 1;
    }
}

} // namespace

[[gnu::weak]] int luaI_sprintf(char* text, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char* end = text;
    while (*format) {
        if (*format != '%') {
            *end++ = *format++;
            continue;
        }
        // A `long` is as wide as an `int`.
        format += format[1] == 'l' ? 2 : 1;
        if (*format) end = convert(end, *format++, arguments);
    }
    va_end(arguments);
    *end = 0;
    return end - text;
}
