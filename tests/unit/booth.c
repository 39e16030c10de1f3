#include "unit/booth.h"

#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/poller.h"

constexpr int WIDTH = 640;
constexpr int HEIGHT = 480;
constexpr int FRAME = 17;
constexpr int SETTLING = 3000;

struct booth booth;

/* The kiosk has been running for 2^32 ms, less a moment. */
static _Atomic uint64_t milliseconds = (UINT64_C(1) << 32) - 100;

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's name */
uint64_t __wrap_tsl_now(void);

uint64_t __wrap_tsl_now(void)
{
    return milliseconds * TSL_NS_PER_MS;
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

/* Timers go by the real clock, so they are held back here until the other one has got there. */
void __wrap_tsl_poller_wake_at(const struct tsl_poller *poller, uint64_t time); /* NOLINT */
void __real_tsl_poller_wake_at(const struct tsl_poller *poller, uint64_t time); /* NOLINT */

static struct alarm {
    const struct tsl_poller *poller;
    uint64_t time;
} alarms[2]; /* the loop's and the kiosk's */

void __wrap_tsl_poller_wake_at(const struct tsl_poller *poller, uint64_t time) /* NOLINT */
{
    alarms[alarms[0].poller && alarms[0].poller != poller] = (struct alarm){ poller, time };
    __real_tsl_poller_wake_at(poller, TESELO_NEVER);
}

static void dispatch(void)
{
    for (const struct alarm *alarm = alarms; alarm < alarms + 2; alarm++)
        if (alarm->poller && alarm->time <= milliseconds * TSL_NS_PER_MS)
            __real_tsl_poller_wake_at(alarm->poller, 0);

    struct teselo_loop *const loop = teselo_kiosk_loop(booth.kiosk);
    struct pollfd watched = { .fd = teselo_loop_fd(loop), .events = POLLIN };
    const bool due = alarms[0].time <= milliseconds * TSL_NS_PER_MS ||
                     alarms[1].time <= milliseconds * TSL_NS_PER_MS;

    /* As a caller's own loop would, so that a wake-up that was never asked for is missed. */
    if (poll(&watched, 1, due ? -1 : 0) > 0 && teselo_loop_dispatch(loop, &test_error) &&
        !(booth.lacks_memory && test_error.status == TESELO_ERROR_MEMORY))
        ck_abort_msg("%s", test_error.message);
}

void write_text(const char *name, const char *text)
{
    scratch_write(name, text, strlen(text));
}

static const char *in(const char *folder, const char *name)
{
    static char path[64];

    snprintf(path, sizeof(path), "%s/%s", folder, name);
    return path;
}

static void write_picture(const char *name, struct teselo_size size, uint32_t color, bool graded)
{
    static uint32_t pixels[WIDTH * HEIGHT];
    const struct teselo_surface surface = { .pixels = pixels,
                                            .pitch = WIDTH * sizeof(*pixels),
                                            .width = size.width,
                                            .height = size.height };

    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = color | (graded ? i % WIDTH / 4 << 16 | i / WIDTH / 4 << 8 : 0);
    ASSERT_OK(teselo_surface_save_png(&surface, scratch_path(name), &test_error));
}

#define PROPERTY(name, value) "<property name='teselo." name "' value='" value "'/>"
#define TYPED(name, type, value)                                                                   \
    "<property name='teselo." name "' type='" type "' value='" value "'/>"
#define BOX(id, name, x, y, width, height, properties)                                             \
    "<object id='" #id "' name='" name "' x='" #x "' y='" #y "' width='" #width                    \
    "' height='" #height "'><properties>" properties "</properties></object>"
#define ROUTE(objects)                                                                             \
    "<group name='route-cafe' visible='0'><imagelayer offsetx='180' offsety='20'>"                 \
    "<image source='route.png'/></imagelayer><objectgroup>" objects "</objectgroup></group>"

/* clang-format off */
static const char ground_objects[] =
    BOX(1, "cafe", 40, 40, 60, 60,
        PROPERTY("title", "Cafe") PROPERTY("title.fr", "Bistro") PROPERTY("text", "Open all day")
        TYPED("picture", "file", "photo.png") PROPERTY("hide", "route-*")
        PROPERTY("show", "route-cafe"))
    BOX(2, "sign", 120, 40, 40, 40, TYPED("go", "object", "3"))
    BOX(3, "", 440, 320, 20, 20, TYPED("zoom", "float", "2"))
    BOX(4, "hall", 300, 220, 40, 40, "")
    BOX(5, "say &quot;hi&quot;&#10;&#127;", 40, 120, 30, 30, TYPED("hotspot", "bool", "true"))
    BOX(6, "lift", 120, 120, 40, 40, PROPERTY("world", "upper"));

static const char ground_layers[] =
    ROUTE(BOX(7, "stairs", 180, 20, 40, 40, PROPERTY("go", "terrace")))
    "<group name='buttons'><properties>" PROPERTY("pin", "topright") "</properties>"
    "<imagelayer offsetx='600' offsety='0'><image source='panel.png'/></imagelayer><objectgroup>"
    BOX(8, "french", 600, 0, 40, 20, PROPERTY("language", "fr"))
    "</objectgroup></group>";

static const char upper_layers[] =
    "<objectgroup>" BOX(1, "terrace", 380, 280, 40, 40, PROPERTY("title", "Terrace")) "</objectgroup>"
    ROUTE("");
/* clang-format on */

static void write_map(const char *name, const char *picture, const char *layers)
{
    char text[8192];

    snprintf(text, sizeof(text),
             "<map orientation='orthogonal' width='20' height='15' tilewidth='32' tileheight='32'"
             " backgroundcolor='#404040'><imagelayer name='plan'><image source='%s'/></imagelayer>"
             "%s</map>",
             picture, layers);
    write_text(name, text);
}

void booth_write_ground(const char *folder, const char *objects)
{
    char layers[4096];

    snprintf(layers, sizeof(layers), "<objectgroup>%s</objectgroup>%s%s", ground_objects, objects,
             ground_layers);
    write_map(in(folder, "ground.tmx"), "ground.png", layers);
}

void booth_write(const char *folder, uint32_t version)
{
    const struct teselo_size floor = { WIDTH, HEIGHT }, patch = { 40, 40 };
    char name[] = "far0.tmx";

    mkdir(scratch_path(folder), 0700);
    write_picture(in(folder, "ground.png"), floor, GROUND + version, true);
    write_picture(in(folder, "upper.png"), floor, UPPER + version, true);
    write_picture(in(folder, "far.png"), floor, FAR + version, true);
    write_picture(in(folder, "route.png"), patch, ROUTE_COLOR, false);
    write_picture(in(folder, "panel.png"), patch, 0xe0e0e0, false);
    write_picture(in(folder, "photo.png"), patch, PHOTO_COLOR, false);
    booth_write_ground(folder, "");
    write_map(in(folder, "upper.tmx"), "upper.png", upper_layers);
    for (; name[3] < '4'; name[3]++)
        write_map(in(folder, name), "far.png", "");
    write_text(in(folder, "kiosk.teselo"), "[world ground]\nformat = tiled\nmaps = ground.tmx\n"
                                           "[world upper]\nformat = tiled\nmaps = upper.tmx\n"
                                           "[world far]\nformat = tiled\nmaps = far{n}.tmx\n"
                                           "grid = 4x1\n");
}

static void note_log(void *, enum teselo_log_level, const char *message)
{
    const size_t used = strlen(booth.log);

    snprintf(booth.log + used, sizeof(booth.log) - used, "%s\n", message);
    booth.log_lines++;
}

static void note_frame(void *, const struct teselo_surface *surface, const struct teselo_damage *)
{
    booth.screen = *surface;
    booth.presented++;
    booth.black_frames += !booth_pixel(160, 120);
}

static bool note_tap(void *, struct teselo_kiosk *, const struct teselo_tap *tap)
{
    snprintf(booth.tap, sizeof(booth.tap), "%s", tap->json ? tap->json : "");
    booth.taps++;
    return false;
}

static void note_reload(void *, struct teselo_kiosk *, const struct teselo_error *)
{
    booth.reloads++;
}

static void note_reset(void *, struct teselo_kiosk *)
{
    booth.resets++;
}

struct teselo_kiosk_options booth_options(const char *settings)
{
    static struct teselo_setting file;

    if (access(scratch_path("current"), F_OK) != 0)
        booth_write("current", 0);
    file.value = scratch_path("kiosk.ini");
    if (settings)
        write_text("kiosk.ini", settings);
    return (struct teselo_kiosk_options){
        .path = scratch_path("current/kiosk.teselo"),
        .load = { .reader = booth.reader, .log.write = note_log },
        .settings = &file,
        .setting_count = settings != nullptr,
        .loop = { .display = booth.display, .no_console = true },
        .notify = booth.notify,
        .tap = note_tap,
        .reloaded = note_reload,
        .reset = note_reset,
    };
}

void booth_start(const struct teselo_kiosk_options *options)
{
    const struct teselo_memory_options memory = { .mode.size = { 320, 240 },
                                                  .buffers = 2,
                                                  .present = note_frame };
    struct teselo_kiosk_options all = *options;

    ASSERT_OK(teselo_display_create_memory(&booth.display, &memory, &test_error));
    all.loop.display = booth.display;
    ASSERT_OK(teselo_kiosk_create(&booth.kiosk, &all, &test_error));
    booth_run(FRAME + FRAME);
}

void booth_open(const char *settings)
{
    const struct teselo_kiosk_options options = booth_options(settings);

    booth_start(&options);
}

void booth_close(void)
{
    teselo_kiosk_destroy(booth.kiosk);
    teselo_display_destroy(booth.display);
    memset(&booth, 0, sizeof(booth));
    memset(alarms, 0, sizeof(alarms));
}

void booth_run(uint64_t time)
{
    for (uint64_t passed = 0; passed < time; passed += FRAME) {
        milliseconds += FRAME;
        dispatch();
    }
}

void booth_wait(uint64_t time)
{
    milliseconds += time;
    booth_run(FRAME + FRAME);
    for (int passed = 0; booth_status().moving; passed += 5 * FRAME) {
        ck_assert_int_lt(passed, SETTLING);
        milliseconds += UINT64_C(4) * FRAME;
        booth_run(FRAME);
    }
    booth_run(FRAME);
}

const char *booth_reload(void)
{
    const size_t before = booth.reloads;

    teselo_kiosk_reload(booth.kiosk);
    while (booth.reloads == before) {
        dispatch();
        usleep(200);
    }
    booth_run(FRAME + FRAME);
    return booth_status().reload_error;
}

void booth_feed(struct teselo_event event)
{
    struct teselo_loop *const loop = teselo_kiosk_loop(booth.kiosk);

    event.time = milliseconds;
    teselo_input_feed(teselo_loop_input(loop), &event);
    teselo_loop_wake(loop);
}

void booth_touch(enum teselo_event_type type, unsigned finger, double x, double y)
{
    booth_feed((struct teselo_event){ .type = type, .code = finger, .position = { x, y } });
}

void booth_tap(double x, double y)
{
    booth_touch(TESELO_EVENT_TOUCH_DOWN, 0, x, y);
    booth_touch(TESELO_EVENT_TOUCH_UP, 0, x, y);
    booth_wait(0);
}

void booth_act(struct teselo_action action)
{
    ASSERT_OK(teselo_kiosk_act(booth.kiosk, &action, &test_error));
    booth_wait(0);
}

struct teselo_kiosk_status booth_status(void)
{
    return teselo_kiosk_status(booth.kiosk);
}

uint32_t booth_pixel(int x, int y)
{
    const char *const row = (const char *)booth.screen.pixels + (size_t)y * booth.screen.pitch;

    return ((const uint32_t *)row)[x] & 0xffffff;
}

size_t booth_count(uint32_t color)
{
    size_t count = 0;

    for (int y = 0; y < booth.screen.height; y++)
        for (int x = 0; x < booth.screen.width; x++)
            count += booth_pixel(x, y) == color;
    return count;
}
