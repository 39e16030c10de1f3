#include "base/path.h"

#include <stdio.h>
#include <string.h>

static void remove_dots(char *path)
{
    const bool absolute = path[0] == '/';
    char *const start = path + absolute;
    char *out = start;
    size_t depth = 0;

    for (const char *part = start; *part;) {
        const size_t length = strcspn(part, "/");
        const char *const next = part + length + (part[length] == '/');
        const bool up = length == 2 && !strncmp(part, "..", 2);

        if (up && depth) {
            char *const slash = memrchr(start, '/', (size_t)(out - start));

            out = slash ? slash : start;
            depth--;
        } else if (length && !(length == 1 && part[0] == '.') && !(up && absolute)) {
            if (out > start)
                *out++ = '/';
            memmove(out, part, length);
            out += length;
            depth += !up;
        }
        part = next;
    }
    *out = '\0';
}

char *tsl_path_resolve(const char *from, const char *reference)
{
    const char *const slash = strrchr(from, '/');
    const bool absolute = reference[0] == '/' || reference[0] == '\\';
    const int folder = slash && !absolute ? (int)(slash - from) + 1 : 0;
    char *path;

    if (asprintf(&path, "%.*s%s", folder, from, reference) < 0)
        return nullptr;
    for (char *c = strchr(path + folder, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    remove_dots(path);
    return path;
}
