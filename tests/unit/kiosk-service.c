/* Settings, reloading, the control socket, the service manager and the log. */
#include <linux/input-event-codes.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kiosk/notify.h"
#include "kiosk/server.h"
#include "kiosk/throttle.h"
#include "unit/booth.h"

#define WITH_SOCKET "[control]\nsocket = control\n"

static void press(unsigned key)
{
    booth_feed((struct teselo_event){ .type = TESELO_EVENT_KEY, .code = key, .value = 1 });
    booth_feed((struct teselo_event){ .type = TESELO_EVENT_KEY, .code = key });
}

static bool quits(void)
{
    press(KEY_ESC);
    return teselo_loop_has_quit(teselo_kiosk_loop(booth.kiosk));
}

START_TEST(keys_quit_without_settings)
{
    booth_open(nullptr);
    ck_assert(quits());
}
END_TEST

START_TEST(settings_lock_the_keys_until_they_allow_them)
{
    booth_open("");
    ck_assert(!quits());
    write_text("kiosk.ini", "\xef\xbb\xbf[Input]\r\nQuit = Yes\r\n");
    ck_assert_pstr_eq(booth_reload(), nullptr);
    ck_assert(quits());
}
END_TEST

START_TEST(later_settings_override_earlier_ones_key_by_key)
{
    struct teselo_kiosk_options options = booth_options("[home]\nplace=hall\nlanguage=fr\nzoom=3");
    const struct teselo_setting settings[] = { { "home.zoom", "4" },
                                               *options.settings,
                                               { nullptr, scratch_path("second.ini") },
                                               { "home.at", "100,60" } };

    write_text("second.ini", "[home]\nzoom = 2\nworld = upper\n");
    options.settings = settings;
    options.setting_count = 4;
    booth_start(&options);
    ASSERT_SHOWS(0, 0, UPPER, 100, 60);
    ASSERT_SHOWS(200, 200, UPPER, 200, 160);
    ck_assert_str_eq(booth_status().language, "fr");
}
END_TEST

static const struct {
    const char *settings, *objects, *message;
} faults[] = {
    { "[screen]\nrotate = 45", "", "kiosk.ini:2: rotate must be 0, 90, 180 or 270" },
    { "[idle]\nrest = 5", "",
      "kiosk.ini:2: unknown key \"rest\" in [idle]; did you mean \"reset\"" },
    { "[input]\ncalibration = 1 0 0 1 0 0", "", "must be an invertible matrix" },
    { "[zoom]\nmin = 3\nmax = 2", "", "min is 3, which is above max" },
    { "[home]\n\nplace = cafè", "", "kiosk.ini:3: no object is named \"cafè\"" },
    { "[home]\nworld = attic", "", "no world is named \"attic\"; there is \"ground\", \"upper\"" },
    { "[idle]\ntour = cafe, pool", "", "kiosk.ini:2: no object is named \"pool\"" },
    { "[card]\nfont = fonts/gone.ttf", "", "kiosk.ini:2: " },
    { "", "<object id='20' name='terrace'/>",
      "\"terrace\" is the name of object 20 in \"ground\" and of object 1 in \"upper\"" },
    { "",
      "<object id='20'><properties><property name='teselo.show' value='plan, path*'/>"
      "</properties></object>",
      "object 20 in \"ground\": no layer is named \"path*\"" },
    { "",
      "<object id='20'><properties><property name='teselo.go' type='object' value='77'/>"
      "</properties></object>",
      "its map has no object 77" },
    { "",
      "<object id='20'><properties><property name='teselo.title' value='a'/>"
      "<property name='teselo.picture.fr' type='file' value='upper.tmx'/></properties></object>",
      "upper.tmx" },
};

START_TEST(a_fault_fails_the_check_and_the_reload_alike)
{
    char objects[512];
    struct teselo_summary summary;

    booth_open("");
    booth_write("current", 1);
    snprintf(objects, sizeof(objects), "<objectgroup>%s</objectgroup>", faults[_i].objects);
    booth_write_ground("current", objects);

    const struct teselo_kiosk_options options = booth_options(faults[_i].settings);

    ck_assert(teselo_kiosk_check(&options, &summary, &test_error));
    ASSERT_HAS(test_error.message, faults[_i].message);
    ck_assert_uint_eq(summary.errors, 1);
    ck_assert_pstr_eq(booth_reload(), test_error.message);
    ASSERT_SHOWS(160, 120, GROUND, 160, 120);
}
END_TEST

START_TEST(a_start_goes_on_past_a_name_that_is_gone)
{
    booth_open("[home]\nplace = pool\n");
    ASSERT_HAS(booth.log, "no object is named \"pool\"");
    ASSERT_SHOWS(160, 120, GROUND, 160, 120);
}
END_TEST

START_TEST(a_reload_leaves_the_visitor_where_they_are)
{
    booth_open(_i ? "" : nullptr);
    booth_act((struct teselo_action){ .language = "fr", .go = "terrace", .zoom = 2 });
    booth_write("current", 1);
    ck_assert_pstr_eq(booth_reload(), nullptr);
    ASSERT_SHOWS(160, 120, UPPER + 1, 400, 300);
    ASSERT_SHOWS(0, 0, UPPER + 1, 320, 240);
    ck_assert_str_eq(booth_status().language, "fr");
    ck_assert_uint_eq(booth.black_frames, 0);
}
END_TEST

START_TEST(a_reload_takes_an_untouched_kiosk_to_its_new_home)
{
    booth_open("");
    write_text("kiosk.ini", "[home]\nplace = terrace\n[screen]\nrotate = 180\nmode = 800x600\n");
    ck_assert_pstr_eq(booth_reload(), nullptr);
    ASSERT_SHOWS(0, 0, UPPER, 560, 420);
    ASSERT_HAS(booth.log, "only after a restart");
}
END_TEST

START_TEST(a_reload_does_not_go_back_to_the_start)
{
    static const char map[] =
        "<map orientation='orthogonal' width='20' height='15' tilewidth='32' tileheight='32'>"
        "<imagelayer><image source='ground.png'/></imagelayer><objectgroup>"
        "<object id='1' x='400' y='300'><properties>"
        "<property name='teselo.start' type='bool' value='true'/>"
        "</properties></object></objectgroup></map>";
    struct teselo_kiosk_options options = booth_options(nullptr);

    write_text("current/plain.tmx", map);
    options.path = scratch_path("current/plain.tmx");
    booth_start(&options);
    ASSERT_SHOWS(0, 0, GROUND, 240, 184);
    booth_touch(TESELO_EVENT_TOUCH_DOWN, 0, 10, 10);
    booth_touch(TESELO_EVENT_TOUCH_MOVE, 0, 110, 60);
    booth_run(34);
    ck_assert_pstr_eq(booth_reload(), nullptr);
    ASSERT_SHOWS(0, 0, GROUND, 140, 134);
}
END_TEST

START_TEST(a_walker_keeps_its_cell_until_it_is_idle)
{
    booth_write("current", 0);
    write_text("current/kiosk.teselo",
               "[tileset people]\nimage = photo.png\ntile = 40x40\n"
               "[world ground]\nformat = tiled\nmaps = ground.tmx\nstart = 0 12,9\n"
               "walker = people 0\n[world upper]\nformat = tiled\nmaps = upper.tmx\n");
    booth_open("");
    ASSERT_SHOWS(0, 0, GROUND, 240, 184);
    booth_act(
        (struct teselo_action){ .world = "upper", .at = &(struct teselo_vector){ 210, 150 } });
    ck_assert_pstr_eq(booth_reload(), nullptr);
    ASSERT_SHOWS(0, 0, UPPER, 48, 24);
    ck_assert_uint_eq(booth_count(PHOTO_COLOR), 1600);
    booth_wait(60000);
    ASSERT_SHOWS(0, 0, GROUND, 240, 184);
}
END_TEST

static const char *const files[] = { "current/kiosk.teselo", "current/upper.tmx",
                                     "current/far3.tmx", "current/far.png", "current/photo.png" };

START_TEST(old_content_outlives_its_files)
{
    booth_open("");
    booth_write("current", 1);
    write_text(files[_i], "<cut off");
    ck_assert_ptr_nonnull(booth_reload());
    ASSERT_HAS(booth.log, files[_i]);
    for (size_t i = 0; i < sizeof(files) / sizeof(*files); i++)
        write_text(files[i], "");
    booth_act((struct teselo_action){ .world = "upper" });
    ASSERT_SHOWS(160, 120, UPPER, 160, 120);
    booth_act((struct teselo_action){ .world = "far", .at = &(struct teselo_vector){ 2200, 200 } });
    ASSERT_SHOWS(160, 120, FAR, 280, 200);
    booth_act((struct teselo_action){ .card = "cafe" });
    ck_assert_uint_gt(booth_count(PHOTO_COLOR), 1000);
    ck_assert_uint_eq(booth_status().failed_reloads, 1);
}
END_TEST

START_TEST(what_is_beyond_the_budget_comes_from_the_folder_as_it_was_linked)
{
    booth_write("old", 0);
    booth_write("new", 1);
    ck_assert_int_eq(symlink("old", scratch_path("current")), 0);
    booth_open("[content]\nbudget = 1\n");
    ck_assert_int_eq(symlink("new", scratch_path("next")), 0);
    ck_assert_int_eq(rename(scratch_path("next"), scratch_path("current")), 0);
    /* Version 2 can be seen only if the map is really read again, and from the old folder. */
    booth_write("old", 2);
    booth_act((struct teselo_action){ .world = "far" });
    ASSERT_SHOWS(160, 120, FAR + 2, 160, 120);
    ck_assert_pstr_eq(booth_reload(), nullptr);
    ASSERT_SHOWS(160, 120, FAR + 1, 160, 120);
}
END_TEST

static atomic_bool gate_closed;
static sem_t gate_reached, gate_opened;

static enum teselo_status read_at_gate(void *, const char *path, struct teselo_file *file,
                                       struct teselo_error *error)
{
    if (strstr(path, "upper.tmx") && atomic_exchange(&gate_closed, false)) {
        sem_post(&gate_reached);
        sem_wait(&gate_opened);
    }
    return teselo_file_read(file, nullptr, path, error);
}

START_TEST(frames_go_on_while_a_reload_waits_for_a_file)
{
    sem_init(&gate_reached, 0, 0);
    sem_init(&gate_opened, 0, 0);
    booth.reader.read = read_at_gate;
    booth_open("");
    gate_closed = true;
    teselo_kiosk_reload(booth.kiosk);
    booth_run(1);
    sem_wait(&gate_reached);
    booth_act((struct teselo_action){ .go = "hall" });
    ASSERT_SHOWS(160, 120, GROUND, 320, 240);
    /* The first has read the ground floor already, so these call for one more, and only one. */
    booth_write("current", 1);
    for (int i = 0; i < 5; i++)
        teselo_kiosk_reload(booth.kiosk);
    sem_post(&gate_opened);
    while (booth_status().reloading) {
        booth_run(1);
        usleep(200);
    }
    booth_run(34);
    ck_assert_uint_eq(booth.reloads, 2);
    ASSERT_SHOWS(160, 120, GROUND + 1, 320, 240);
}
END_TEST

static int call(const char *name, const char *words)
{
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    struct sockaddr_un address;

    ASSERT_OK(tsl_socket_address(&address, scratch_path(name), &test_error));
    ck_assert_int_ge(fd, 0);
    ck_assert_int_eq(connect(fd, (struct sockaddr *)&address, sizeof(address)), 0);
    ck_assert_int_eq(write(fd, words, strlen(words)), (ssize_t)strlen(words));
    return fd;
}

static const char *hear(int fd)
{
    static char answer[4096];
    ssize_t size;

    while ((size = read(fd, answer, sizeof(answer) - 1)) < 0) {
        booth_run(1);
        usleep(200);
    }
    answer[size] = '\0';
    close(fd);
    return answer;
}

static const struct {
    const char *command, *answer, *status;
} exchanges[] = {
    { "go terrace\n", "{\"ok\":true}\n", "\"world\":\"upper\",\"x\":400.0,\"y\":300.0" },
    { "  GO   300.5,200 \r\n", "true", "\"x\":300.5,\"y\":200.0" },
    { "go far\n", "true", "\"world\":\"far\"" },
    { "zoom 99\n", "zoom needs a number", "\"zoom\":1.0" },
    { "zoom 9\n", "true", "\"zoom\":4.0" },
    { "tap french\n", "true", "\"language\":\"fr\"" },
    { "tap hall\n", "a place, but not a hotspot", "\"card\":null" },
    { "card cafe\n", "true", "\"card\":\"Cafe\",\"moving\":false" },
    { "blank\n", "true", "\"blank\":true" },
    { "reload\n", "true", "\"reloads\":1" },
    { "go \x1b\xff\"\n", "no object is named \\\"\\\\x1b\\\\xff\\\"\\\"", "\"x\":160.0" },
    { "show\n", "show needs a list of layers", "" },
    { "dance\n", "there is status, screenshot, reload", "" },
};

START_TEST(the_socket_answers)
{
    booth_open(WITH_SOCKET);

    const char *answer = hear(call("control", exchanges[_i].command));

    ASSERT_HAS(answer, exchanges[_i].answer);
    answer = hear(call("control", "status\n"));
    ASSERT_HAS(answer, exchanges[_i].status);
}
END_TEST

START_TEST(silent_and_slow_clients_hold_up_nothing)
{
    int silent[2 * TSL_MAX_CLIENTS];

    booth_open(WITH_SOCKET);
    for (size_t i = 0; i < sizeof(silent) / sizeof(*silent); i++)
        silent[i] = call("control", i % 2 ? "screenshot\n" : "sta");
    booth_run(100);
    close(call("control", "reload\n"));

    const int slow = call("control", "go ha");

    booth_run(100);
    ck_assert_int_eq(write(slow, "ll", 2), 2);
    shutdown(slow, SHUT_WR);
    ck_assert_str_eq(hear(slow), "{\"ok\":true}\n");
    booth_run(34);
    ASSERT_SHOWS(160, 120, GROUND, 320, 240);
    for (size_t i = 0; i < sizeof(silent) / sizeof(*silent); i++)
        close(silent[i]);
}
END_TEST

START_TEST(the_socket_is_the_owners_and_replaces_nothing_else)
{
    struct teselo_kiosk *second;
    struct stat info;

    umask(0);
    booth_open(WITH_SOCKET);
    ck_assert_int_eq(stat(scratch_path("control"), &info), 0);
    ck_assert_uint_eq(info.st_mode, S_IFSOCK | 0600);

    const struct teselo_kiosk_options options = booth_options(WITH_SOCKET);

    ASSERT_FAILS(teselo_kiosk_create(&second, &options, &test_error), TESELO_ERROR_BUSY,
                 "another program listens");
    write_text("notes", "precious");
    write_text("kiosk.ini", "[control]\nsocket = notes\n");
    ck_assert_ptr_nonnull(strstr(hear(call("control", "reload\n")), "is not a socket"));
    write_text("kiosk.ini", "[control]\nsocket = moved\n");
    ck_assert_str_eq(hear(call("control", "reload\n")), "{\"ok\":true}\n");
    ck_assert_int_ne(access(scratch_path("control"), F_OK), 0);
    ck_assert_str_eq(hear(call("moved", "wake\n")), "{\"ok\":true}\n");
}
END_TEST

static int listen_as_manager(void)
{
    const int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    struct sockaddr_un address;

    ASSERT_OK(tsl_socket_address(&address, scratch_path("notify"), &test_error));
    ck_assert_int_ge(fd, 0);
    ck_assert_int_eq(bind(fd, (struct sockaddr *)&address, sizeof(address)), 0);
    setenv("NOTIFY_SOCKET", address.sun_path, 1);
    setenv("WATCHDOG_USEC", "30000000", 1);
    unsetenv("WATCHDOG_PID");
    return fd;
}

static const char *notice(int fd)
{
    static char text[2048];
    const ssize_t size = read(fd, text, sizeof(text) - 1);

    text[size > 0 ? size : 0] = '\0';
    return text;
}

START_TEST(the_manager_hears_of_readiness_reloads_and_health)
{
    const int manager = listen_as_manager();

    booth.notify = true;
    booth_open("");
    ck_assert_str_eq(notice(manager), "READY=1\nSTATUS=Running");
    ck_assert_str_eq(notice(manager), "WATCHDOG=1");
    booth_wait(9000);
    ck_assert_str_eq(notice(manager), "");
    teselo_kiosk_set_blank(booth.kiosk, true);
    booth_wait(1000);
    ck_assert_str_eq(notice(manager), "WATCHDOG=1");
    write_text("kiosk.ini", "nonsense");
    booth_reload();
    ck_assert_ptr_nonnull(strstr(notice(manager), "RELOADING=1\nMONOTONIC_USEC=42949"));
    ck_assert_ptr_nonnull(strstr(notice(manager), "READY=1\nSTATUS=Not reloaded: "));
    booth_close();
    ck_assert_str_eq(notice(manager), "STOPPING=1");
    close(manager);
}
END_TEST

START_TEST(a_frame_that_never_arrives_starves_the_watchdog)
{
    const int manager = listen_as_manager();
    const struct {
        uint64_t frames;
        bool busy, fed;
    } checks[] = { { 1, true, true },  { 2, true, true },  { 2, true, false },
                   { 2, true, false }, { 2, false, true }, { 2, false, true } };
    struct tsl_notifier notifier;
    uint64_t now = 0;

    ASSERT_OK(tsl_notifier_open(&notifier, &test_error));
    for (size_t i = 0; i < sizeof(checks) / sizeof(*checks); i++) {
        now = tsl_notifier_feed(&notifier, checks[i].busy, checks[i].frames, now);
        ck_assert_str_eq(notice(manager), checks[i].fed ? "WATCHDOG=1" : "");
    }
    tsl_notifier_close(&notifier);
    close(manager);
}
END_TEST

START_TEST(a_flood_of_warnings_is_counted_and_hides_no_error)
{
    struct tsl_throttle throttle;
    const struct teselo_log log = tsl_throttle_init(&throttle, booth_options("").load.log);

    booth_open("");
    for (int i = 0; i < 1000; i++)
        log.write(log.user, TESELO_LOG_WARNING, "again");
    ck_assert_uint_eq(booth.log_lines, 51);
    ASSERT_HAS(booth.log, "again\ntoo many messages");
    log.write(log.user, TESELO_LOG_ERROR, "worse");
    booth_wait(10000);
    log.write(log.user, TESELO_LOG_WARNING, "still");
    log.write(log.user, TESELO_LOG_WARNING, "more");
    ck_assert_str_eq(strstr(booth.log, "worse"), "worse\n(950 left out) still\n");
    tsl_throttle_clear(&throttle);
}
END_TEST

#define ADD_EACH(test, table) tcase_add_loop_test(tests, test, 0, sizeof(table) / sizeof(*(table)))

void add_tests(TCase *tests)
{
    if (!teselo_text_supported())
        skip_tests("cards need FreeType");
    tcase_add_checked_fixture(tests, nullptr, booth_close);
    tcase_add_test(tests, keys_quit_without_settings);
    tcase_add_test(tests, settings_lock_the_keys_until_they_allow_them);
    tcase_add_test(tests, later_settings_override_earlier_ones_key_by_key);
    ADD_EACH(a_fault_fails_the_check_and_the_reload_alike, faults);
    tcase_add_test(tests, a_start_goes_on_past_a_name_that_is_gone);
    tcase_add_loop_test(tests, a_reload_leaves_the_visitor_where_they_are, 0, 2);
    tcase_add_test(tests, a_reload_takes_an_untouched_kiosk_to_its_new_home);
    tcase_add_test(tests, a_reload_does_not_go_back_to_the_start);
    tcase_add_test(tests, a_walker_keeps_its_cell_until_it_is_idle);
    ADD_EACH(old_content_outlives_its_files, files);
    tcase_add_test(tests, what_is_beyond_the_budget_comes_from_the_folder_as_it_was_linked);
    tcase_add_test(tests, frames_go_on_while_a_reload_waits_for_a_file);
    ADD_EACH(the_socket_answers, exchanges);
    tcase_add_test(tests, silent_and_slow_clients_hold_up_nothing);
    tcase_add_test(tests, the_socket_is_the_owners_and_replaces_nothing_else);
    tcase_add_test(tests, the_manager_hears_of_readiness_reloads_and_health);
    tcase_add_test(tests, a_frame_that_never_arrives_starves_the_watchdog);
    tcase_add_test(tests, a_flood_of_warnings_is_counted_and_hides_no_error);
}
