/* The control socket. A client sends one line and gets one answer, and nothing here ever waits. */
#ifndef TSL_KIOSK_SERVER_H
#define TSL_KIOSK_SERVER_H

#include <sys/types.h>
#include <sys/un.h>
#include <teselo/base.h>

constexpr int TSL_MAX_CLIENTS = 16;
constexpr int TSL_MAX_COMMAND = 1024;

enum tsl_client_state {
    TSL_CLIENT_FREE,
    TSL_CLIENT_SPEAKING,
    TSL_CLIENT_WAITING,
    TSL_CLIENT_LISTENING,
};

struct tsl_client {
    enum tsl_client_state state;
    int fd;
    uint64_t serial;
    uint64_t awaited; /* for whoever will answer it */
    char line[TSL_MAX_COMMAND + 1];
    size_t received;
    char *text;
    void *data;
    size_t text_size, data_size, sent;
};

/* One that has no path is closed. */
struct tsl_listener {
    int fd;
    struct sockaddr_un address;
    dev_t device;
    ino_t inode;
};

struct tsl_server {
    int fd; /* readable when there is something to dispatch */
    struct tsl_listener listener;
    struct tsl_client clients[TSL_MAX_CLIENTS];
    uint64_t accepted;
    /* Must see to it that the client is answered, now or later. line is NULL if it is too long. */
    void (*hear)(void *user, struct tsl_client *client, char *line);
    void *user;
};

enum teselo_status tsl_socket_address(struct sockaddr_un *address, const char *path,
                                      struct teselo_error *error);

/* Takes one that is zeroed but for hear and user. It does not listen yet. */
enum teselo_status tsl_server_open(struct tsl_server *server, struct teselo_error *error);

/* Accepts one whose fd is -1. */
void tsl_server_close(struct tsl_server *server);

/* Moves to another path, or with NULL to none. Clients stay. A failure changes nothing. */
enum teselo_status tsl_server_listen(struct tsl_server *server, const char *path,
                                     struct teselo_error *error);

void tsl_server_dispatch(struct tsl_server *server);

/* Sends text, a newline and data, and frees both. With a NULL text it only hangs up. */
void tsl_server_answer(struct tsl_server *server, struct tsl_client *client, char *text, void *data,
                       size_t data_size);

#endif
