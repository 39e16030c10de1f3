#include <teselo/base.h>

#include <stdio.h>
#include <string.h>

/* Bytes in the printable character at text, or 0. mbrtowc() would depend on the caller's locale. */
static size_t printable_length(const unsigned char *text)
{
    static const uint32_t lowest[] = { [2] = 0xa0, [3] = 0x800, [4] = 0x10000 };

    if (text[0] < 0xc0 || text[0] > 0xf4)
        return text[0] >= ' ' && text[0] < 0x7f;

    const size_t length = text[0] >= 0xf0 ? 4 : text[0] >= 0xe0 ? 3 : 2;
    uint32_t code = text[0] & (0x7fu >> length);

    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fu);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;

    return code >= lowest[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

char *teselo_text_escape(char *out, size_t size, const char *text)
{
    const unsigned char *next = (const unsigned char *)text;
    size_t used = 0;

    while (*next) {
        const size_t length = printable_length(next);
        const size_t needed = length ? length : strlen("\\x00");

        if (used + needed >= size)
            break;
        if (length)
            memcpy(out + used, next, length);
        else
            snprintf(out + used, size - used, "\\x%02x", *next);
        used += needed;
        next += length ? length : 1;
    }
    out[used] = '\0';
    return out;
}
