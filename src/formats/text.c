#include "formats/text.h"

#include <string.h>

#include "base/geometry.h"

constexpr int MAX_WORD = 63;

static bool starts_with(const struct teselo_file *file, const char *bytes)
{
    return file->size >= strlen(bytes) && !memcmp(file->data, bytes, strlen(bytes));
}

size_t tsl_bom_size(const struct teselo_file *file)
{
    return starts_with(file, "\xef\xbb\xbf") ? 3 : 0;
}

bool tsl_is_utf16(const struct teselo_file *file)
{
    return starts_with(file, "\xff\xfe") || starts_with(file, "\xfe\xff");
}

/* Not tolower(): in a Turkish locale that does not turn I into i. */
static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool tsl_same_word(const char *text, const char *word)
{
    for (; lower(*text) == *word; text++, word++)
        if (!*word)
            return true;
    return false;
}

size_t tsl_edit_distance(const char *text, const char *word)
{
    const size_t length = strnlen(word, MAX_WORD);
    int64_t rows[3][MAX_WORD + 1] = {};
    size_t i;

    for (size_t j = 0; j <= length; j++)
        rows[0][j] = (int64_t)j;
    for (i = 0; text[i]; i++) {
        const int64_t *const older = rows[(i + 2) % 3], *const old = rows[i % 3];
        int64_t *const row = rows[(i + 1) % 3];

        row[0] = (int64_t)i + 1;
        for (size_t j = 0; j < length; j++) {
            row[j + 1] =
                tsl_min(tsl_min(old[j + 1], row[j]) + 1, old[j] + (lower(text[i]) != word[j]));
            if (i && j && lower(text[i]) == word[j - 1] && lower(text[i - 1]) == word[j])
                row[j + 1] = tsl_min(row[j + 1], older[j - 1] + 1);
        }
    }
    return (size_t)rows[i % 3][length];
}
