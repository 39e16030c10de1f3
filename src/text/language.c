/* Choosing among translations. */
#include <string.h>
#include <teselo/text.h>

/* tolower() would depend on the caller's locale. */
static int fold(char c)
{
    return c == '_' ? '-' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* The length of a tag if the language is that or a dialect of it, or else 0. */
static size_t match(const char *tag, const char *language)
{
    size_t length = 0;

    while (tag[length] && fold(tag[length]) == fold(language[length]))
        length++;
    return !tag[length] && (!language[length] || fold(language[length]) == '-') ? length : 0;
}

const char *teselo_properties_text(const struct teselo_properties *properties, const char *name,
                                   const char *language)
{
    const struct teselo_property *best = teselo_properties_find(properties, name);
    const size_t stem = strlen(name);
    size_t longest = 0;

    for (size_t i = 0; language && i < properties->count; i++) {
        const struct teselo_property *const item = &properties->items[i];

        if (!item->name || !item->text || !*item->text || strncmp(item->name, name, stem) != 0 ||
            item->name[stem] != '.')
            continue;

        const size_t length = match(item->name + stem + 1, language);

        if (length > longest) {
            longest = length;
            best = item;
        }
    }
    return best ? best->text : nullptr;
}
