/* What a visitor's gestures and keys do. */
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/error.h"
#include "base/geometry.h"
#include "base/object.h"
#include "kiosk/kiosk.h"
#include "map/map.h"

static const double KEY_SPEED = 600.0; /* pixels of the screen in a second */
static const double KEY_ZOOM = 1.5;    /* doublings in a second */
static const double WHEEL_ZOOM = 0.5;  /* doublings for each click */
static const double CATCH_SPEED = 0.3; /* pixels in a ms; above it a touch only stops coasting */

constexpr int DOUBLE_TAP_TIME = 250;
constexpr int DOUBLE_TAP_SLOPS = 4;

/* Screens with more pixels mostly have smaller ones. */
static double slop(const struct tsl_visit *visit)
{
    return fmax(fmin(visit->size.width, visit->size.height) / 50.0, 10);
}

static bool is_pinned(const struct teselo_thing *thing)
{
    return thing->layer && thing->layer->shown.pin;
}

/* Whether a layer that is fixed to the screen draws at a pixel. It looks through the pointer. */
static bool is_covered(struct teselo_view *view, struct teselo_point pixel)
{
    struct teselo_thing thing;

    if (teselo_view_pick(view, pixel, &thing, nullptr))
        return false;

    struct teselo_sprite *const sprite = thing.sprite;

    if (sprite) {
        struct teselo_sprite_style style = teselo_sprite_style(sprite);

        style.visible = false;
        teselo_sprite_set_style(sprite, &style, nullptr);
        teselo_view_pick(view, pixel, &thing, nullptr);
        style.visible = true;
        teselo_sprite_set_style(sprite, &style, nullptr);
    }
    return is_pinned(&thing);
}

static bool accept_hotspot(void *, const struct teselo_thing *thing)
{
    return thing->object && tsl_is_hotspot(&thing->object->properties);
}

struct target {
    bool fixed;                         /* it does not move with the plan */
    const struct teselo_object *object; /* a hotspot, until the scene is next used */
    uint32_t map;
};

static struct target find_target(const struct tsl_visit *visit, struct teselo_vector point)
{
    const struct teselo_point pixel = { tsl_floor(point.x), tsl_floor(point.y) };
    struct teselo_thing thing;

    if (tsl_area_holds(visit->card.area, point) || tsl_area_holds(visit->minimap.area, point))
        return (struct target){ .fixed = true };

    const bool covered = is_covered(visit->view, pixel);

    if (teselo_view_find_object(visit->view, pixel, accept_hotspot, nullptr, &thing, nullptr) ||
        !thing.object || (covered && !is_pinned(&thing)))
        return (struct target){ .fixed = covered };
    return (struct target){ is_pinned(&thing), thing.object, thing.place.map };
}

static char *describe(const struct teselo_tap *tap, const char *language)
{
    const struct teselo_object *const hotspot = tap->hotspot;

    return tsl_json_line(json_pack(
        "{s:s, s:I, s:o, s:I, s:I, s:o, s:o, s:s}", "event", "tap", "time",
        (json_int_t)time(nullptr), "world", tsl_json_text(tap->world), "x",
        (json_int_t)tsl_floor(tap->position.x), "y", (json_int_t)tsl_floor(tap->position.y),
        "hotspot", tsl_json_text(hotspot ? hotspot->name : nullptr), "id",
        hotspot ? json_integer(hotspot->id) : json_null(), "language", language));
}

/* Returns whether the caller has dealt with it. */
static bool report(struct teselo_kiosk *kiosk, struct teselo_vector point,
                   const struct teselo_object *hotspot)
{
    const struct tsl_visit *const visit = kiosk->visit;
    struct teselo_tap tap = { .world = tsl_visit_world_name(visit),
                              .position = teselo_view_screen_to_world(visit->view, point),
                              .hotspot = hotspot };

    if (!kiosk->options.tap)
        return false;

    char *const json = visit->edition.settings.report.taps
                           ? describe(&tap, teselo_scene_language(visit->edition.scene))
                           : nullptr;

    tap.json = json;

    const bool taken = kiosk->options.tap(kiosk->options.user, kiosk, &tap);

    free(json);
    return taken;
}

/* A card must not hide the very thing that it is about. */
static void uncover(struct teselo_kiosk *kiosk, struct teselo_vector pixel)
{
    const struct tsl_camera *const camera = &kiosk->visit->camera;
    const struct tsl_shot goal = tsl_camera_goal(camera);
    const struct teselo_vector point = { (pixel.x - goal.position.x) * goal.zoom,
                                         (pixel.y - goal.position.y) * goal.zoom };

    if (!tsl_area_holds(camera->free, point))
        tsl_kiosk_try(kiosk, &(struct teselo_action){ .at = &pixel }, nullptr);
}

static void tap(struct teselo_kiosk *kiosk, struct teselo_vector point)
{
    struct tsl_visit *const visit = kiosk->visit;
    const struct target target = find_target(visit, point);
    const struct tsl_map_id site = { teselo_view_world(visit->view), target.map };
    struct tsl_hotspot hotspot = { .action.close = true };
    struct tsl_arena arena = {};
    /* The caller may replace the object, and acting may page its map out. */
    const struct teselo_object *const object =
        target.object ? tsl_objects_copy(&arena, target.object, 1) : nullptr;
    const struct teselo_action *const action = &hotspot.action;
    struct teselo_vector pixel = teselo_view_screen_to_world(visit->view, point);

    if (object && !arena.failed) {
        tsl_hotspot_read(&hotspot, &object->properties, site);
    } else if (tsl_area_holds(visit->minimap.area, point)) {
        pixel = tsl_minimap_to_world(&visit->minimap, point);
        hotspot.action = (struct teselo_action){ .at = &pixel };
    }
    if (!arena.failed && !report(kiosk, point, object)) {
        tsl_kiosk_try(kiosk, action, hotspot.card);
        if (!target.fixed && (hotspot.card || action->card) && !action->go && !action->world &&
            !action->home)
            uncover(kiosk, pixel);
    }
    tsl_arena_clear(&arena);
}

static void double_tap(struct tsl_visit *visit, struct teselo_vector point, uint64_t now)
{
    const struct teselo_world *const world = teselo_view_world(visit->view);
    const double zoom = tsl_camera_shot(&visit->camera).zoom;
    const bool closest = zoom >= tsl_camera_limit_zoom(&visit->camera, world, TESELO_MAX_ZOOM);

    tsl_camera_zoom(&visit->camera, point, closest ? TESELO_MIN_ZOOM : zoom * 2, now);
    visit->at_home = false;
}

static void handle_tap(struct teselo_kiosk *kiosk, struct teselo_vector point, uint64_t now)
{
    struct tsl_touch *const touch = &kiosk->touch;
    struct tsl_visit *const visit = kiosk->visit;
    const bool second = touch->pending;

    touch->pending = false;
    if (second) {
        double_tap(visit, point, now);
    } else if (find_target(visit, point).fixed) {
        tap(kiosk, point);
    } else if (!touch->caught) {
        touch->pending = true;
        touch->point = point;
        touch->due = now + DOUBLE_TAP_TIME;
        tsl_poller_wake_at(&kiosk->poller, 0);
    }
}

static void grab(struct teselo_kiosk *kiosk, struct teselo_vector point)
{
    struct tsl_touch *const touch = &kiosk->touch;
    struct tsl_camera *const camera = &kiosk->visit->camera;
    const double apart = hypot(point.x - touch->point.x, point.y - touch->point.y);

    if (touch->pending && apart > DOUBLE_TAP_SLOPS * slop(kiosk->visit)) {
        touch->pending = false;
        tap(kiosk, touch->point);
    }
    /* A glide goes on under a resting finger, so that a button does not cut it short. */
    touch->caught = camera->gliding || hypot(camera->velocity.x, camera->velocity.y) > CATCH_SPEED;
    camera->velocity = (struct teselo_vector){};
}

void tsl_touch_mute(struct teselo_kiosk *kiosk, const struct teselo_event *event)
{
    kiosk->touch = (struct tsl_touch){ .muted = true };
    if (tsl_hand_takes(event))
        tsl_hand_feed(&kiosk->touch.hand, event, 0);
}

bool tsl_touch_handle(struct teselo_kiosk *kiosk, const struct teselo_event *event)
{
    struct tsl_visit *const visit = kiosk->visit;
    struct tsl_camera *const camera = &visit->camera;
    const uint64_t now = tsl_now_ms();

    if (event->type == TESELO_EVENT_WHEEL) {
        tsl_camera_zoom(camera, event->position,
                        tsl_camera_goal(camera).zoom * exp2(event->value * WHEEL_ZOOM), now);
        visit->at_home = false;
        return true;
    }
    if (!tsl_hand_takes(event))
        return false;
    kiosk->touch.muted &= kiosk->touch.hand.count > 0;

    const struct tsl_gesture gesture = tsl_hand_feed(&kiosk->touch.hand, event, slop(visit));

    if (kiosk->touch.muted)
        return true;
    if (gesture.kind == TSL_GESTURE_GRAB) {
        grab(kiosk, event->position);
    } else if (gesture.kind == TSL_GESTURE_MOVE) {
        kiosk->touch.pending = visit->at_home = false;
        tsl_camera_drag(camera, gesture.from, gesture.to, gesture.scale);
    } else if (gesture.kind == TSL_GESTURE_RELEASE) {
        tsl_camera_release(camera, gesture.velocity, now);
    } else if (gesture.kind == TSL_GESTURE_TAP && !visit->fade.running) {
        handle_tap(kiosk, gesture.to, now);
    }
    return true;
}

bool tsl_touch_steer(struct teselo_kiosk *kiosk, double seconds)
{
    const struct teselo_input *const input = teselo_loop_input(kiosk->loop);
    const struct teselo_vector direction = teselo_input_direction(input);
    const int zooms = teselo_input_button(input, TESELO_BUTTON_R).held -
                      teselo_input_button(input, TESELO_BUTTON_L).held;
    const bool held = zooms || direction.x != 0 || direction.y != 0;
    struct tsl_camera *const camera = &kiosk->visit->camera;
    const struct teselo_vector middle = tsl_area_middle(camera->free);
    const double step = KEY_SPEED * seconds;

    if (held) {
        tsl_camera_drag(
            camera,
            (struct teselo_vector){ middle.x + direction.x * step, middle.y + direction.y * step },
            middle, exp2(zooms * KEY_ZOOM * seconds));
        kiosk->visit->at_home = false;
    } else if (kiosk->touch.keys_moved) {
        tsl_camera_release(camera, (struct teselo_vector){}, tsl_now_ms());
    }
    kiosk->touch.keys_moved = held;
    return held;
}

uint64_t tsl_touch_dispatch(struct teselo_kiosk *kiosk, uint64_t now)
{
    struct tsl_touch *const touch = &kiosk->touch;

    if (!touch->pending || touch->hand.count)
        return TESELO_NEVER;
    if (now < touch->due)
        return touch->due;
    touch->pending = false;
    tap(kiosk, touch->point);
    return TESELO_NEVER;
}
