#include "image/output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

constexpr int MAX_LINKS = 40;
constexpr int MAX_DRAFTS = 1000;

static enum teselo_status fail_system(const struct tsl_output_file *file,
                                      struct teselo_error *error)
{
    const int number = errno;

    return teselo_error_set(error, tsl_errno_status(number), "%s: cannot be written: %s",
                            file->name, strerror(number));
}

/* Puts name in place of the last part of path, or of all of it if name is absolute. */
static bool replace_name(char path[PATH_MAX], const char *name)
{
    const char *const slash = *name == '/' ? nullptr : strrchr(path, '/');
    const size_t kept = slash ? (size_t)(slash + 1 - path) : 0;

    if (kept + strlen(name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + kept, name, strlen(name) + 1);
    return true;
}

/* Links under /proc, where /dev/stdout leads, stand for open files and not for names. */
static bool is_descriptor(const struct stat *link)
{
    struct stat proc;

    return lstat("/proc/self", &proc) == 0 && proc.st_dev == link->st_dev;
}

/* Unlike realpath(), follows a link to a file that does not exist yet: then st_mode is 0. */
static bool follow_links(char path[PATH_MAX], struct stat *found)
{
    for (int hops = 0; hops < MAX_LINKS; hops++) {
        char next[PATH_MAX] = "";

        if (lstat(path, found) != 0) {
            found->st_mode = 0;
            return errno == ENOENT;
        }
        if (!S_ISLNK(found->st_mode) || is_descriptor(found))
            return true;
        if (readlink(path, next, sizeof(next) - 1) < 0 || !replace_name(path, next))
            return false;
    }
    errno = ELOOP;
    return false;
}

static FILE *open_draft(struct tsl_output_file *file)
{
    FILE *stream = nullptr;

    memcpy(file->draft, file->target, sizeof(file->draft));
    for (int attempt = 0; attempt < MAX_DRAFTS; attempt++) {
        char name[64];

        snprintf(name, sizeof(name), ".teselo-%ld-%d.tmp", (long)getpid(), attempt);
        if (!replace_name(file->draft, name))
            break;
        stream = fopen(file->draft, "wxe");
        if (stream || errno != EEXIST)
            break;
    }
    if (!stream)
        file->draft[0] = '\0';
    return stream;
}

/* Only root may give a file away, and FAT has neither owners nor modes: EPERM is no failure. */
static bool inherit_access(int fd, const struct stat *old)
{
    return (fchown(fd, old->st_uid, old->st_gid) == 0 || errno == EPERM || errno == EINVAL) &&
           (fchmod(fd, old->st_mode & 0777) == 0 || errno == EPERM);
}

enum teselo_status tsl_output_file_open(struct tsl_output_file *file, const char *path,
                                        struct teselo_error *error)
{
    struct stat old;

    snprintf(file->name, sizeof(file->name), "%s", path);
    if (!replace_name(file->target, path) || !follow_links(file->target, &old))
        return fail_system(file, error);
    file->replaces = S_ISREG(old.st_mode);
    /* Renaming would get round a file's write protection. */
    if (file->replaces && faccessat(AT_FDCWD, file->target, W_OK, AT_EACCESS) != 0)
        return fail_system(file, error);
    file->stream = old.st_mode && !file->replaces ? fopen(file->target, "ae") : open_draft(file);
    if (!file->stream || (file->replaces && !inherit_access(fileno(file->stream), &old)))
        return fail_system(file, error);
    return TESELO_OK;
}

enum teselo_status tsl_output_file_write(struct tsl_output_file *file, const void *data,
                                         size_t size, struct teselo_error *error)
{
    return fwrite(data, 1, size, file->stream) == size ? TESELO_OK : fail_system(file, error);
}

enum teselo_status tsl_output_file_commit(struct tsl_output_file *file, struct teselo_error *error)
{
    FILE *const stream = file->stream;

    /* A power cut must not take the old content before the new is on the disk. */
    if (fflush(stream) != 0 || (file->replaces && fdatasync(fileno(stream)) != 0))
        return fail_system(file, error);
    file->stream = nullptr;
    if (fclose(stream) != 0 || (file->draft[0] && rename(file->draft, file->target) != 0))
        return fail_system(file, error);
    file->draft[0] = '\0';
    return TESELO_OK;
}

void tsl_output_file_close(struct tsl_output_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->draft[0])
        unlink(file->draft);
}
