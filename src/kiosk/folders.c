#include "kiosk/folders.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"

struct folder {
    const char *real; /* in the same allocation */
    char given[];
};

static bool was_given_as(const void *folder, const void *path)
{
    return !strcmp(((const struct folder *)folder)->given, path);
}

static bool remember(struct tsl_folders *folders, uint64_t hash, const char *given,
                     const char *real)
{
    const size_t given_size = strlen(given) + 1, real_size = strlen(real) + 1;
    struct folder *const folder = malloc(sizeof(*folder) + given_size + real_size);

    if (!folder || !tsl_table_add(&folders->known, hash, folder)) {
        free(folder);
        return false;
    }
    memcpy(folder->given, given, given_size);
    folder->real = memcpy(folder->given + given_size, real, real_size);
    return true;
}

/* Replaces `real`, whose parents are settled already, with where the folder `given` first led. */
static bool settle(struct tsl_folders *folders, const char *given, char real[PATH_MAX])
{
    const uint64_t hash = tsl_hash_bytes(given, strlen(given));
    const struct folder *const folder = tsl_table_find(&folders->known, hash, was_given_as, given);
    char target[PATH_MAX];
    struct stat info;

    if (folder) {
        snprintf(real, PATH_MAX, "%s", folder->real);
        return true;
    }
    /* The read will say what is wrong with it. */
    if (lstat(real, &info) != 0)
        return true;
    if (S_ISLNK(info.st_mode) && realpath(real, target))
        snprintf(real, PATH_MAX, "%s", target);
    return remember(folders, hash, given, real);
}

static enum teselo_status resolve(struct tsl_folders *folders, const char *path,
                                  char real[PATH_MAX], struct teselo_error *error)
{
    char given[PATH_MAX];

    *real = '\0';
    for (const char *part = path; *part;) {
        const char *const end = strchrnul(part + 1, '/');
        const size_t used = strlen(real), length = (size_t)(end - part);

        if (used + length >= PATH_MAX || end - path >= PATH_MAX)
            return TSL_FAIL(error, TESELO_ERROR_LIMIT, "%.200s...: the path is too long", path);
        snprintf(real + used, PATH_MAX - used, "%.*s", (int)length, part);
        snprintf(given, sizeof(given), "%.*s", (int)(end - path), path);
        if (*end && !settle(folders, given, real))
            return tsl_fail_memory(error);
        part = end;
    }
    return TESELO_OK;
}

static enum teselo_status read_file(void *user, const char *path, struct teselo_file *file,
                                    struct teselo_error *error)
{
    struct tsl_folders *const folders = user;
    char real[PATH_MAX];

    if (folders->closed)
        return TSL_FAIL(error, TESELO_ERROR_IO, "%s: loading was called off", path);
    pthread_mutex_lock(&folders->lock);

    const enum teselo_status status = resolve(folders, path, real, error);

    pthread_mutex_unlock(&folders->lock);
    return status ? status : teselo_file_read(file, nullptr, real, error);
}

struct teselo_reader tsl_folders_init(struct tsl_folders *folders)
{
    *folders = (struct tsl_folders){};
    pthread_mutex_init(&folders->lock, nullptr);
    return (struct teselo_reader){ read_file, folders };
}

void tsl_folders_clear(struct tsl_folders *folders)
{
    tsl_table_clear(&folders->known, free);
    pthread_mutex_destroy(&folders->lock);
}
