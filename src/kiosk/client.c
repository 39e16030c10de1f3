/* The other end of the control socket. */
#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <teselo/kiosk.h>
#include <unistd.h>

#include "base/error.h"
#include "kiosk/server.h"

static const struct timeval patience = { .tv_sec = 120 };

static enum teselo_status fail(const char *path, struct teselo_error *error)
{
    const int number = errno;

    if (number == ENOENT || number == ECONNREFUSED)
        return TSL_FAIL(error, TESELO_ERROR_NOT_FOUND,
                        "%s: no kiosk listens there; start one with --control or [control] socket",
                        path);
    if (number == EACCES)
        return TSL_FAIL(error, TESELO_ERROR_PERMISSION,
                        "%s: only the kiosk's own user and root may control it", path);
    return TSL_FAIL(error, TESELO_ERROR_IO, "%s: %s", path,
                    number == EAGAIN ? "the kiosk does not answer"
                    : number         ? strerror(number)
                                     : "the kiosk hung up before it had answered");
}

static enum teselo_status ask(int fd, const char *path, const char *command,
                              struct teselo_error *error)
{
    struct sockaddr_un address;
    char line[TSL_MAX_COMMAND + 1];
    const int length = snprintf(line, sizeof(line), "%s\n", command);

    if (length > TSL_MAX_COMMAND || strchr(command, '\n'))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT,
                        "a command must be one line of less than %d bytes", TSL_MAX_COMMAND);
    TSL_TRY(tsl_socket_address(&address, path, error));
    if (setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience)) != 0 ||
        setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof(patience)) != 0 ||
        connect(fd, (struct sockaddr *)&address, sizeof(address)) != 0 ||
        send(fd, line, (size_t)length, MSG_NOSIGNAL) != length)
        return fail(path, error);
    return TESELO_OK;
}

static enum teselo_status read_picture(struct teselo_surface *picture, FILE *stream,
                                       const char *path, struct teselo_error *error)
{
    picture->pitch = (size_t)picture->width * teselo_format_bytes(picture->format);
    picture->pixels = calloc((size_t)picture->height, picture->pitch);
    if (!picture->pixels)
        return tsl_fail_memory(error);
    errno = 0;
    if (fread(picture->pixels, picture->pitch, (size_t)picture->height, stream) !=
        (size_t)picture->height)
        return fail(path, error);
    return TESELO_OK;
}

static enum teselo_status understand(struct teselo_answer *answer, json_t *value, FILE *stream,
                                     const char *path, struct teselo_error *error)
{
    struct teselo_surface *const picture = &answer->picture;
    const char *message = "the command failed";
    int ok, code = 0;

    if (json_unpack(value, "{s:b, s?s, s?i, s?{s:i, s:i}}", "ok", &ok, "error", &message, "code",
                    &code, "picture", "width", &picture->width, "height", &picture->height) != 0 ||
        (uint32_t)picture->width > TESELO_MAX_IMAGE_SIDE ||
        (uint32_t)picture->height > TESELO_MAX_IMAGE_SIDE)
        return TSL_FAIL(error, TESELO_ERROR_FORMAT, "%s: what listens there is not a kiosk", path);
    if (!ok) {
        const enum teselo_status status = code > 0 ? (enum teselo_status)code : TESELO_ERROR_IO;

        return TSL_FAIL(error, status, "%s", message);
    }
    return picture->width && picture->height ? read_picture(picture, stream, path, error)
                                             : TESELO_OK;
}

static enum teselo_status read_answer(struct teselo_answer *answer, FILE *stream, const char *path,
                                      struct teselo_error *error)
{
    size_t capacity = 0;

    errno = 0;

    const ssize_t length = getline(&answer->json, &capacity, stream);

    if (length <= 0 || answer->json[length - 1] != '\n')
        return fail(path, error);
    answer->json[length - 1] = '\0';

    json_t *const value = json_loads(answer->json, 0, nullptr);
    const enum teselo_status status = understand(answer, value, stream, path, error);

    json_decref(value);
    return status;
}

enum teselo_status teselo_control_send(struct teselo_answer *answer, const char *path,
                                       const char *command, struct teselo_error *error)
{
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    FILE *const stream = fd >= 0 ? fdopen(fd, "r") : nullptr;
    enum teselo_status status = stream ? ask(fd, path, command, error) : fail(path, error);

    *answer = (struct teselo_answer){};
    if (!status)
        status = read_answer(answer, stream, path, error);
    if (stream)
        fclose(stream);
    else if (fd >= 0)
        close(fd);
    if (status) {
        free(answer->json);
        free(answer->picture.pixels);
        *answer = (struct teselo_answer){};
    }
    return status;
}
