#include "kiosk/server.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

#define SOCKET_FLAGS (SOCK_CLOEXEC | SOCK_NONBLOCK)

constexpr int BACKLOG = 64;

enum teselo_status tsl_socket_address(struct sockaddr_un *address, const char *path,
                                      struct teselo_error *error)
{
    *address = (struct sockaddr_un){ .sun_family = AF_UNIX };
    if (!*path || strlen(path) >= sizeof(address->sun_path))
        return TSL_FAIL(error, TESELO_ERROR_LIMIT, "%s: a socket's path must have 1 to %zu bytes",
                        path, sizeof(address->sun_path) - 1);
    memcpy(address->sun_path, path, strlen(path));
    return TESELO_OK;
}

static enum teselo_status fail(const char *path, struct teselo_error *error)
{
    const int number = errno;

    teselo_error_set(error, tsl_errno_status(number), "%s: cannot listen there: %s", path,
                     strerror(number));
    return tsl_errno_status(number);
}

/* Removes the socket that a killed kiosk has left behind, and nothing else. */
static enum teselo_status make_way(const struct sockaddr_un *address, struct teselo_error *error)
{
    const char *const path = address->sun_path;
    struct stat info;

    if (lstat(path, &info) != 0)
        return TESELO_OK;
    if (!S_ISSOCK(info.st_mode))
        return TSL_FAIL(error, TESELO_ERROR_IO,
                        "%s: is there already and is not a socket; choose another path", path);

    const int probe = socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0);

    if (probe < 0)
        return fail(path, error);

    const int refusal =
        connect(probe, (const struct sockaddr *)address, sizeof(*address)) != 0 ? errno : 0;

    close(probe);
    if (!refusal || refusal == EAGAIN)
        return TSL_FAIL(error, TESELO_ERROR_BUSY, "%s: another program listens there", path);
    errno = refusal;
    return refusal != ECONNREFUSED || unlink(path) != 0 ? fail(path, error) : TESELO_OK;
}

static bool is_at(const struct tsl_listener *listener, const char *path)
{
    struct stat info;

    return *listener->address.sun_path && lstat(path, &info) == 0 &&
           info.st_dev == listener->device && info.st_ino == listener->inode;
}

static void close_listener(struct tsl_listener *listener)
{
    if (is_at(listener, listener->address.sun_path))
        unlink(listener->address.sun_path);
    if (*listener->address.sun_path)
        close(listener->fd);
    *listener = (struct tsl_listener){};
}

static enum teselo_status open_listener(struct tsl_listener *listener, int poller, const char *path,
                                        struct teselo_error *error)
{
    struct stat info;

    TSL_TRY(tsl_socket_address(&listener->address, path, error));
    TSL_TRY(make_way(&listener->address, error));
    listener->fd = socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0);
    if (listener->fd < 0)
        return fail(path, error);
    /* Linux gives the file the mode of the unbound socket, so it is never open to others. */
    if (fchmod(listener->fd, S_IRUSR | S_IWUSR) != 0 ||
        bind(listener->fd, (struct sockaddr *)&listener->address, sizeof(listener->address)) != 0 ||
        listen(listener->fd, BACKLOG) != 0 || lstat(path, &info) != 0 ||
        epoll_ctl(poller, EPOLL_CTL_ADD, listener->fd,
                  &(struct epoll_event){ .events = EPOLLIN | EPOLLET }) != 0) {
        const enum teselo_status status = fail(path, error);

        close(listener->fd);
        return status;
    }
    listener->device = info.st_dev;
    listener->inode = info.st_ino;
    return TESELO_OK;
}

enum teselo_status tsl_server_listen(struct tsl_server *server, const char *path,
                                     struct teselo_error *error)
{
    struct tsl_listener listener = {};

    if (path && is_at(&server->listener, path))
        return TESELO_OK;
    if (path)
        TSL_TRY(open_listener(&listener, server->fd, path, error));
    close_listener(&server->listener);
    server->listener = listener;
    return TESELO_OK;
}

static void hang_up(struct tsl_client *client)
{
    if (client->state == TSL_CLIENT_FREE)
        return;
    close(client->fd);
    free(client->text);
    free(client->data);
    *client = (struct tsl_client){};
}

static bool must_wait(ssize_t result)
{
    return result < 0 && (errno == EAGAIN || errno == EINTR);
}

/* One write for each dispatch, so that a fast reader of a large answer cannot hold up frames. */
static void send_some(struct tsl_client *client)
{
    const bool text = client->sent < client->text_size;
    const size_t total = client->text_size + client->data_size;
    const char *const from = text ? client->text + client->sent
                                  : (const char *)client->data + (client->sent - client->text_size);
    const ssize_t sent =
        send(client->fd, from, (text ? client->text_size : total) - client->sent, MSG_NOSIGNAL);

    if (must_wait(sent))
        return;
    if (sent < 0 || (client->sent += (size_t)sent) == total)
        hang_up(client);
}

static bool watch(const struct tsl_server *server, struct tsl_client *client, int operation,
                  uint32_t events)
{
    struct epoll_event event = { .events = events, .data.ptr = client };

    return epoll_ctl(server->fd, operation, client->fd, &event) == 0;
}

void tsl_server_answer(struct tsl_server *server, struct tsl_client *client, char *text, void *data,
                       size_t data_size)
{
    client->state = TSL_CLIENT_LISTENING;
    client->text = text;
    client->data = data;
    client->data_size = data_size;
    if (!text || !watch(server, client, EPOLL_CTL_MOD, EPOLLOUT)) {
        hang_up(client);
        return;
    }
    client->text_size = strlen(text) + 1;
    text[client->text_size - 1] = '\n';
    send_some(client);
}

/* A line ends with a newline, or with the end of what the client sends. */
static void receive_some(struct tsl_server *server, struct tsl_client *client)
{
    const ssize_t got =
        recv(client->fd, client->line + client->received, TSL_MAX_COMMAND - client->received, 0);

    if (must_wait(got))
        return;
    if (got < 0 || (!got && !client->received)) {
        hang_up(client);
        return;
    }
    client->received += (size_t)got;

    char *const newline = memchr(client->line, '\n', client->received);
    const bool whole = newline || !got;

    if (!whole && client->received < TSL_MAX_COMMAND)
        return;
    if (newline)
        *newline = '\0';
    client->state = TSL_CLIENT_WAITING;
    watch(server, client, EPOLL_CTL_MOD, 0);
    server->hear(server->user, client, whole ? client->line : nullptr);
}

/* A free place or else, so that silent clients cannot lock others out, the oldest client's. */
static struct tsl_client *make_room(struct tsl_server *server)
{
    struct tsl_client *best = server->clients;

    for (struct tsl_client *client = best; client < server->clients + TSL_MAX_CLIENTS; client++) {
        const bool waits = client->state == TSL_CLIENT_WAITING;

        if (waits == (best->state == TSL_CLIENT_WAITING) ? client->serial < best->serial : !waits)
            best = client;
    }
    hang_up(best);
    return best;
}

/* The listener is edge-triggered, or it would spin for as long as descriptors have run out. */
static void accept_all(struct tsl_server *server)
{
    for (int i = 0; *server->listener.address.sun_path && i <= BACKLOG; i++) {
        const int fd = accept4(server->listener.fd, nullptr, nullptr, SOCKET_FLAGS);

        if (fd < 0)
            return;

        struct tsl_client *const client = make_room(server);

        *client = (struct tsl_client){ .state = TSL_CLIENT_SPEAKING,
                                       .fd = fd,
                                       .serial = ++server->accepted };
        if (watch(server, client, EPOLL_CTL_ADD, EPOLLIN))
            receive_some(server, client);
        else
            hang_up(client);
    }
}

void tsl_server_dispatch(struct tsl_server *server)
{
    struct epoll_event events[TSL_MAX_CLIENTS + 1];
    const int count = epoll_wait(server->fd, events, TSL_MAX_CLIENTS + 1, 0);
    bool knocked = false;

    for (int i = 0; i < count; i++) {
        struct tsl_client *const client = events[i].data.ptr;

        if (!client)
            knocked = true;
        else if (client->state == TSL_CLIENT_SPEAKING)
            receive_some(server, client);
        else if (client->state == TSL_CLIENT_LISTENING)
            send_some(client);
        else
            hang_up(client);
    }
    if (knocked)
        accept_all(server);
}

enum teselo_status tsl_server_open(struct tsl_server *server, struct teselo_error *error)
{
    server->fd = epoll_create1(EPOLL_CLOEXEC);
    return server->fd < 0 ? fail("the control socket", error) : TESELO_OK;
}

void tsl_server_close(struct tsl_server *server)
{
    for (size_t i = 0; i < TSL_MAX_CLIENTS; i++)
        hang_up(&server->clients[i]);
    close_listener(&server->listener);
    if (server->fd >= 0)
        close(server->fd);
}
