#include "console/terminal.h"

#include <errno.h>
#include <libevdev/libevdev.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "base/poller.h"
#include "console/vt.h"

static const struct {
    const char *text;
    unsigned key;
} spellings[] = {
    { "\033[A", KEY_UP },   { "\033[B", KEY_DOWN },    { "\033[C", KEY_RIGHT },
    { "\033[D", KEY_LEFT }, { "\033[5~", KEY_PAGEUP }, { "\033[6~", KEY_PAGEDOWN },
    { "\033", KEY_ESC },    { " ", KEY_SPACE },        { "\n", KEY_ENTER },
    { "\t", KEY_TAB },
};

void tsl_terminal_open(struct tsl_terminal *terminal)
{
    *terminal = (struct tsl_terminal){ .fd = tsl_open_own_terminal() };
    if (terminal->fd < 0)
        return;
    tcgetattr(terminal->fd, &terminal->before);

    struct termios settings = terminal->before;

    settings.c_lflag &= ~(tcflag_t)ICANON;
    settings.c_cc[VMIN] = 1;
    tcsetattr(terminal->fd, TCSAFLUSH, &settings);
}

void tsl_terminal_close(struct tsl_terminal *terminal)
{
    if (terminal->fd < 0)
        return;
    tcsetattr(terminal->fd, TCSANOW, &terminal->before);
    close(terminal->fd);
    terminal->fd = -1;
}

/* Escape comes before the letter for Alt, and before brackets and numbers for a special key. */
static size_t key_length(const char *text)
{
    if (text[0] != '\033' || text[1] == '\033')
        return 1;
    return strnlen(text, 2 + (text[1] == '[' ? strspn(text + 1, "[;0123456789") : 0));
}

/* 0 for what is none of ours. */
static unsigned key_of(const char *text, size_t length)
{
    char name[] = "KEY_?";

    for (size_t i = 0; i < TSL_COUNT(spellings); i++)
        if (strlen(spellings[i].text) == length && memcmp(spellings[i].text, text, length) == 0)
            return spellings[i].key;
    name[sizeof(name) - 2] = (char)(*text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text);

    const int key = libevdev_event_code_from_name(EV_KEY, name);

    return key > 0 ? (unsigned)key : 0;
}

static void feed(struct teselo_input *input, unsigned key, bool down)
{
    if (key)
        teselo_input_feed(input, &(struct teselo_event){ .type = TESELO_EVENT_KEY,
                                                         .code = key,
                                                         .value = down,
                                                         .time = tsl_now() / TSL_NS_PER_MS });
}

bool tsl_terminal_read(struct tsl_terminal *terminal, struct teselo_input *input)
{
    /* All that a terminal holds, so that no sequence is cut in two. */
    char text[4096 + 1];
    const ssize_t size = read(terminal->fd, text, sizeof(text) - 1);

    if (size <= 0)
        return size < 0 && errno == EAGAIN;
    text[size] = '\0';
    for (const char *at = text; *at; at += key_length(at)) {
        const unsigned key = key_of(at, key_length(at));

        if (key != terminal->held)
            tsl_terminal_let_go(terminal, input);
        feed(input, key, true);
        terminal->held = key;
    }
    return true;
}

void tsl_terminal_let_go(struct tsl_terminal *terminal, struct teselo_input *input)
{
    feed(input, terminal->held, false);
    terminal->held = 0;
}
