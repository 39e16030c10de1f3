#include "support/heap.h"

#include <errno.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdckdint.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void *block);
int __real_posix_memalign(void **block, size_t alignment, size_t size);
char *__real_strdup(const char *text);
int __real_vasprintf(char **text, const char *format, va_list arguments);

typeof(__real_malloc) __wrap_malloc;
typeof(__real_calloc) __wrap_calloc;
typeof(__real_realloc) __wrap_realloc;
typeof(__real_aligned_alloc) __wrap_aligned_alloc;
typeof(__real_free) __wrap_free;
typeof(__real_posix_memalign) __wrap_posix_memalign;
typeof(__real_strdup) __wrap_strdup;
typeof(__real_vasprintf) __wrap_vasprintf;
int __wrap_asprintf(char **text, const char *format, ...);
void *__wrap_reallocarray(void *block, size_t count, size_t size);

atomic_size_t allocations, bytes_held, doomed;

static bool may_allocate(void)
{
    return ++allocations != doomed;
}

static void *hold(void *block)
{
    bytes_held += malloc_usable_size(block);
    return block;
}

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? hold(__real_malloc(size)) : nullptr;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return may_allocate() ? hold(__real_calloc(count, size)) : nullptr;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return may_allocate() ? hold(__real_aligned_alloc(alignment, size)) : nullptr;
}

void *__wrap_realloc(void *block, size_t size)
{
    if (!may_allocate())
        return nullptr;
    bytes_held -= malloc_usable_size(block);
    return hold(__real_realloc(block, size));
}

void __wrap_free(void *block)
{
    bytes_held -= malloc_usable_size(block);
    __real_free(block);
}

void *__wrap_reallocarray(void *block, size_t count, size_t size)
{
    size_t bytes;

    return ckd_mul(&bytes, count, size) ? nullptr : __wrap_realloc(block, bytes);
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size)
{
    if (!may_allocate() || __real_posix_memalign(block, alignment, size))
        return ENOMEM;
    hold(*block);
    return 0;
}

char *__wrap_strdup(const char *text)
{
    return may_allocate() ? hold(__real_strdup(text)) : nullptr;
}

int __wrap_vasprintf(char **text, const char *format, va_list arguments)
{
    const int length = may_allocate() ? __real_vasprintf(text, format, arguments) : -1;

    if (length >= 0)
        hold(*text);
    return length;
}

int __wrap_asprintf(char **text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    const int length = __wrap_vasprintf(text, format, arguments);

    va_end(arguments);
    return length;
}
