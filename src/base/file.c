#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

constexpr int MAX_FILE_SIZE = 1 << 30;

/* Respells the last part of path as the entry of its folder that differs only in letter case. */
static bool respell_last_part(char *path)
{
    char *const slash = strrchr(path, '/');
    char *const name = slash ? slash + 1 : path;
    char folder[PATH_MAX];

    snprintf(folder, sizeof(folder), "%.*s.", (int)(name - path), path);

    DIR *const entries = opendir(folder);
    const struct dirent *entry;

    if (!entries)
        return false;
    while ((entry = readdir(entries)) && strcasecmp(entry->d_name, name) != 0)
        ;
    if (entry)
        memcpy(name, entry->d_name, strlen(name));
    closedir(entries);
    return entry != nullptr;
}

static bool respell(char *path)
{
    for (char *end = path; *end;) {
        end = strchrnul(end + 1, '/');

        const char kept = *end;

        *end = '\0';
        if (access(path, F_OK) != 0 && !respell_last_part(path))
            return false;
        *end = kept;
    }
    return true;
}

static enum teselo_status fail_system(const char *path, int number, struct teselo_error *error)
{
    char found[PATH_MAX];

    snprintf(found, sizeof(found), "%s", path);
    /* Not NOT_FOUND: a world would take the map as left out on purpose, and say nothing. */
    if (number == ENOENT && respell(found) && strcmp(found, path) != 0)
        return TSL_FAIL(error, TESELO_ERROR_IO,
                        "%s: no such file, but there is %s; letter case matters here", path, found);
    return teselo_error_set(error, tsl_errno_status(number), "%s: %s", path, strerror(number));
}

static enum teselo_status read_all(int fd, const char *path, size_t size, struct teselo_file *file,
                                   struct teselo_error *error)
{
    char *const data = malloc(size + 1);
    size_t used = 0;

    if (!data)
        return fail_system(path, ENOMEM, error);
    while (used < size) {
        const ssize_t got = read(fd, data + used, size - used);

        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0) {
            const int number = errno;

            free(data);
            return fail_system(path, number, error);
        }
        if (!got)
            break;
        used += (size_t)got;
    }
    *file = (struct teselo_file){ .data = data, .size = used, .release = free, .user = data };
    return TESELO_OK;
}

enum teselo_status teselo_file_read(struct teselo_file *file, const struct teselo_reader *reader,
                                    const char *path, struct teselo_error *error)
{
    struct stat info;

    *file = (struct teselo_file){};
    if (reader && reader->read)
        return reader->read(reader->user, path, file, error);

    /* Merely opening a device can act on it, so look first. */
    if (stat(path, &info) != 0)
        return fail_system(path, errno, error);
    if (!S_ISREG(info.st_mode))
        return TSL_FAIL(error, TESELO_ERROR_IO, "%s: is %s, not a file", path,
                        S_ISDIR(info.st_mode) ? "a folder" : "a device, pipe or socket");
    if (info.st_size > MAX_FILE_SIZE)
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "%s: is larger than the limit of 1 GiB", path);

    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

    if (fd < 0)
        return fail_system(path, errno, error);

    /* The file may have been replaced in between. */
    const enum teselo_status status = fstat(fd, &info) != 0 ? fail_system(path, errno, error)
                                      : info.st_size > MAX_FILE_SIZE
                                          ? fail_system(path, EFBIG, error)
                                          : read_all(fd, path, (size_t)info.st_size, file, error);

    close(fd);
    return status;
}

void teselo_file_release(struct teselo_file *file)
{
    if (file->release)
        file->release(file->user);
    *file = (struct teselo_file){};
}
