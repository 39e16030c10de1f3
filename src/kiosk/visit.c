#include "kiosk/visit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/geometry.h"
#include "kiosk/marker.h"
#include "world/query.h"

/* Of the free part of the screen, the most that a place takes when it is gone to. */
static const double PLACE_SHARE = 0.8;

constexpr int FADE_HALF = 180;

struct tsl_visit *tsl_visit_create(const struct teselo_kiosk_options *options)
{
    struct tsl_visit *const visit = calloc(1, sizeof(*visit));

    if (visit)
        tsl_edition_init(&visit->edition, options);
    return visit;
}

void tsl_visit_destroy(struct tsl_visit *visit)
{
    if (!visit)
        return;
    tsl_minimap_close(&visit->minimap);
    tsl_placard_close(&visit->card);
    teselo_view_destroy(visit->view);
    tsl_edition_clear(&visit->edition);
    free(visit);
}

static void complain(const struct tsl_visit *visit, enum teselo_status status,
                     const struct teselo_error *error)
{
    if (status)
        tsl_log(&visit->edition.options->load.log, TESELO_LOG_ERROR, "%s", error->message);
}

/* Bars and card together leave at least a tenth of the screen each way. */
static void trim(double *start, double *length, double screen, double before, double after)
{
    const double end = fmin(*start + *length, screen - fmin(after, screen * 0.3));

    *start = fmax(*start, fmin(before, screen * 0.3));
    *length = fmax(end - *start, screen * 0.1);
}

static void note_free_part(struct tsl_visit *visit)
{
    const int32_t *const inset = visit->edition.settings.screen.inset;
    const struct teselo_size size = visit->size;
    struct tsl_area *const free = &visit->camera.free;

    *free =
        visit->card.overlay ? visit->card.free : (struct tsl_area){ 0, 0, size.width, size.height };
    trim(&free->x, &free->width, size.width, inset[3], inset[1]);
    trim(&free->y, &free->height, size.height, inset[0], inset[2]);
}

struct destination {
    struct teselo_world *world;
    struct tsl_shot shot;
};

/* Where it will be once all has come to rest. */
static struct destination heading(const struct tsl_visit *visit)
{
    if (visit->fade.world)
        return (struct destination){ visit->fade.world, visit->fade.shot };
    return (struct destination){ teselo_view_world(visit->view), tsl_camera_goal(&visit->camera) };
}

static double home_zoom(const struct tsl_visit *visit, const struct teselo_world *world,
                        const struct tsl_entry *place)
{
    const double chosen = visit->edition.settings.home.zoom;

    if (chosen > 0)
        return chosen;
    if (chosen < 0)
        return tsl_camera_fit(&visit->camera, tsl_world_area(world));
    return tsl_camera_limit_zoom(&visit->camera, world, place && place->zoom > 0 ? place->zoom : 1);
}

static struct destination home_of(const struct tsl_visit *visit)
{
    const struct tsl_edition *const edition = &visit->edition;
    const typeof(edition->settings.home) *const home = &edition->settings.home;
    const struct tsl_entry *const place = tsl_edition_place(edition, home->place.text);
    struct teselo_world *world = place ? place->site.world : teselo_scene_world(edition->scene, 0);

    if (!place && home->world.text)
        world = teselo_scene_find_world(edition->scene, home->world.text);

    const struct teselo_start *const start = teselo_world_start(world);
    const struct tsl_area floor = tsl_world_area(world);
    struct tsl_shot shot = { { floor.x, floor.y }, home_zoom(visit, world, place) };
    struct teselo_point pixel;

    if (place)
        shot = tsl_camera_aim(&visit->camera, world, tsl_area_middle(place->area), shot.zoom);
    else if (home->at.given)
        shot.position =
            (struct teselo_vector){ floor.x + home->at.value.x, floor.y + home->at.value.y };
    else if (start->has_place && !teselo_world_place_to_pixel(world, start->place, &pixel, nullptr))
        shot =
            tsl_camera_aim(&visit->camera, world,
                           (struct teselo_vector){ (double)pixel.x, (double)pixel.y }, shot.zoom);
    else
        shot = tsl_camera_limit(&visit->camera, world, shot);
    return (struct destination){ world, shot };
}

static void jump(struct tsl_visit *visit, struct destination to)
{
    teselo_view_set_world(visit->view, to.world);
    tsl_camera_jump(&visit->camera, to.shot);
    visit->fade.world = nullptr;
}

/* The veil has the colour of what lies round the floor, so that the plan seems to dissolve. */
static enum teselo_status hang_veil(struct tsl_visit *visit, struct teselo_error *error)
{
    const uint32_t chosen = visit->edition.settings.screen.background;
    const struct teselo_object veil =
        tsl_panel((struct tsl_area){ 0, 0, visit->size.width, visit->size.height },
                  chosen ? chosen : tsl_world_background(teselo_view_world(visit->view)), 0);

    return teselo_layer_set_objects(teselo_overlay_layer(visit->fade.veil), &veil, 1, error);
}

static double veil_opacity(const struct tsl_visit *visit, uint64_t now)
{
    const double time = (double)(now - visit->fade.start) / FADE_HALF;

    return visit->fade.running ? fmax(1 - fabs(time - 1), 0) : 0;
}

static enum teselo_status travel(struct tsl_visit *visit, struct destination to, uint64_t now,
                                 struct teselo_error *error)
{
    const bool same_floor = to.world == teselo_view_world(visit->view);

    if (!visit->steers) {
        jump(visit, to);
    } else if (same_floor && !visit->fade.world) {
        tsl_camera_glide(&visit->camera, to.shot, now);
    } else {
        if (!visit->fade.running)
            TSL_TRY(hang_veil(visit, error));
        /* A fade that is clearing thickens again from where it is. */
        if (!visit->fade.world)
            visit->fade.start = now - (uint64_t)(veil_opacity(visit, now) * FADE_HALF);
        visit->fade.running = true;
        visit->fade.world = to.world;
        visit->fade.shot = to.shot;
    }
    return TESELO_OK;
}

static enum teselo_status forget_choices(struct tsl_visit *visit, struct teselo_error *error)
{
    struct tsl_edition *const edition = &visit->edition;
    const typeof(edition->settings.home) *const home = &edition->settings.home;

    tsl_placard_close(&visit->card);
    TSL_TRY(teselo_scene_set_language(edition->scene, home->language.text, error));
    TSL_TRY(tsl_directory_switch(&edition->directory, "*", TSL_RESTORE, error));
    TSL_TRY(tsl_directory_switch(&edition->directory, home->hide.text, TSL_HIDE, error));
    return tsl_directory_switch(&edition->directory, home->show.text, TSL_SHOW, error);
}

static enum teselo_status make_choices(struct tsl_visit *visit, const struct teselo_action *action,
                                       const struct teselo_properties *card, uint64_t now,
                                       struct teselo_error *error)
{
    struct tsl_edition *const edition = &visit->edition;
    const struct tsl_entry *const other = tsl_edition_place(edition, action->card);

    if (action->home)
        TSL_TRY(forget_choices(visit, error));
    if (action->language)
        TSL_TRY(teselo_scene_set_language(edition->scene, action->language, error));
    TSL_TRY(tsl_directory_switch(&edition->directory, action->hide, TSL_HIDE, error));
    TSL_TRY(tsl_directory_switch(&edition->directory, action->show, TSL_SHOW, error));
    TSL_TRY(tsl_directory_switch(&edition->directory, action->toggle, TSL_TOGGLE, error));
    if (action->close)
        tsl_placard_close(&visit->card);
    if (other)
        card = &other->properties;
    if (!card && action->language && visit->card.overlay)
        card = &visit->card.properties;
    return card ? tsl_placard_open(&visit->card, edition, visit->view, card, now, error)
                : TESELO_OK;
}

static double zoom_for(const struct tsl_visit *visit, const struct teselo_action *action,
                       const struct tsl_entry *place, struct destination to)
{
    double zoom;

    if (action->zoom > 0)
        zoom = action->zoom;
    else if (place && place->zoom > 0)
        zoom = place->zoom;
    else if (place && visit->steers)
        zoom = fmin(to.shot.zoom, tsl_camera_fit(&visit->camera, place->area) * PLACE_SHARE);
    else
        return to.shot.zoom;
    return tsl_camera_limit_zoom(&visit->camera, to.world, zoom);
}

static struct destination destination_of(const struct tsl_visit *visit,
                                         const struct teselo_action *action)
{
    const struct tsl_camera *const camera = &visit->camera;
    const struct tsl_entry *const place = tsl_edition_place(&visit->edition, action->go);
    struct destination to = action->home ? home_of(visit) : heading(visit);

    if (place)
        to.world = place->site.world;
    else if (action->world)
        to.world = teselo_scene_find_world(visit->edition.scene, action->world);

    const struct teselo_vector pixel = place        ? tsl_area_middle(place->area)
                                       : action->at ? *action->at
                                                    : tsl_camera_focus(camera, to.shot);

    if (place || action->at || action->zoom > 0)
        to.shot = tsl_camera_aim(camera, to.world, pixel, zoom_for(visit, action, place, to));
    else if (!action->home || action->world)
        to.shot = tsl_camera_limit(camera, to.world, to.shot);
    return to;
}

/* With a walker, it is the walker that goes: to the place, or else to the world's start. */
static enum teselo_status send_walker(const struct tsl_visit *visit,
                                      const struct teselo_action *action, struct destination to,
                                      struct teselo_error *error)
{
    const struct tsl_entry *const entry = tsl_edition_place(&visit->edition, action->go);

    if (!entry && !action->at)
        return teselo_walker_enter(visit->walker, to.world, error);

    const struct teselo_vector pixel = entry ? tsl_area_middle(entry->area) : *action->at;
    const struct teselo_place place = teselo_world_pixel_to_place(
        to.world, (struct teselo_point){ tsl_floor(pixel.x), tsl_floor(pixel.y) });

    if (place.map == TESELO_NO_MAP)
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "that place lies outside the world");
    return teselo_walker_go(visit->walker, to.world, place, error);
}

enum teselo_status tsl_visit_act(struct tsl_visit *visit, const struct teselo_action *action,
                                 const struct teselo_properties *card, uint64_t now,
                                 struct teselo_error *error)
{
    const bool goes = action->world || action->go || action->at;
    const bool moves = goes || action->home || action->zoom > 0;
    const struct tsl_area before = visit->camera.free;

    if (action->at && !tsl_vector_within(*action->at, (double)TESELO_MAX_COORDINATE))
        return TSL_FAIL(error, TESELO_ERROR_ARGUMENT, "that place lies outside the world");
    TSL_TRY(tsl_edition_check_action(&visit->edition, action, error));
    tsl_visit_advance(visit, now);

    const enum teselo_status status = make_choices(visit, action, card, now, error);

    note_free_part(visit);
    TSL_TRY(status);

    const struct destination to = destination_of(visit, action);
    const struct tsl_area free = visit->camera.free;

    visit->at_home = action->home && !goes;
    visit->resumed.given &= !moves;
    if (visit->walker && (goes || action->home))
        return send_walker(visit, action, to, error);
    /* A card that comes or goes changes the limits. */
    if (moves || (visit->steers && (free.width != before.width || free.height != before.height)))
        return travel(visit, to, now, error);
    return TESELO_OK;
}

static void follow_size(struct tsl_visit *visit, uint64_t now)
{
    const struct teselo_size size = teselo_view_style(visit->view).size;
    struct destination to = heading(visit);
    struct teselo_error error;

    if (size.width == visit->size.width && size.height == visit->size.height)
        return;

    const struct teselo_vector focus = tsl_camera_focus(&visit->camera, to.shot);

    visit->size = size;
    if (visit->card.overlay)
        complain(visit,
                 tsl_placard_open(&visit->card, &visit->edition, visit->view,
                                  &visit->card.properties, now, &error),
                 &error);
    note_free_part(visit);
    to.shot = tsl_camera_aim(&visit->camera, to.world, focus, to.shot.zoom);
    if (visit->steers)
        jump(visit, visit->at_home ? home_of(visit) : to);
}

void tsl_visit_begin_frame(struct tsl_visit *visit)
{
    const struct teselo_point scroll = visit->edition.options->loop.scroll;
    const bool unbounded = visit->edition.settings.home.at.given || scroll.x || scroll.y;
    const struct teselo_vector position = visit->resumed.value;

    if (visit->resumed.given)
        teselo_view_set_position(
            visit->view, unbounded ? position : teselo_view_clamp_position(visit->view, position));
    visit->resumed.given = false;
}

void tsl_visit_advance(struct tsl_visit *visit, uint64_t now)
{
    struct teselo_error error;

    follow_size(visit, now);
    if (visit->fade.world && now >= visit->fade.start + FADE_HALF)
        jump(visit, heading(visit));
    if (visit->fade.running) {
        tsl_pin_overlay(visit->fade.veil, tsl_ease(veil_opacity(visit, now)));
        visit->fade.running = now < visit->fade.start + FADE_HALF + FADE_HALF;
    }
    tsl_camera_advance(&visit->camera, now);
    tsl_placard_advance(&visit->card, now);
    if (visit->steers)
        complain(visit,
                 tsl_minimap_update(&visit->minimap, visit->view, &visit->edition.settings,
                                    visit->camera.free, &error),
                 &error);
}

uint64_t tsl_visit_moves_until(const struct tsl_visit *visit)
{
    if (visit->fade.running)
        return visit->fade.start + FADE_HALF + FADE_HALF;
    if (tsl_camera_moving(&visit->camera))
        return visit->camera.end;
    return visit->card.appearing ? visit->card.opened + TSL_PLACARD_APPEAR_TIME : TESELO_NEVER;
}

enum teselo_status tsl_visit_load(struct tsl_visit *visit, enum tsl_occasion occasion,
                                  struct teselo_error *error)
{
    struct tsl_edition *const edition = &visit->edition;
    const struct tsl_settings *const settings = &edition->settings;

    TSL_TRY(tsl_edition_load(edition, occasion, error));
    teselo_scene_set_time(edition->scene, edition->options->time);
    TSL_TRY(teselo_view_create(&visit->view, edition->scene, error));

    const struct teselo_view_style style = { .zoom = 1,
                                             .rotation =
                                                 (enum teselo_rotation)settings->screen.rotate,
                                             .background = settings->screen.background };

    TSL_TRY(teselo_view_set_style(visit->view, &style, error));
    visit->camera = (struct tsl_camera){ .view = visit->view,
                                         .min = settings->zoom.min,
                                         .max = settings->zoom.max };
    visit->at_home = true;
    jump(visit, home_of(visit));
    visit->steers = !teselo_world_start(teselo_view_world(visit->view))->walker &&
                    (settings->unattended || edition->directory.hotspots.count ||
                     settings->home.zoom < 0 || settings->home.place.text);
    TSL_TRY(tsl_marker_place(edition, visit->view, error));
    if (visit->steers) {
        TSL_TRY(teselo_overlay_create(&visit->fade.veil, visit->view, nullptr, error));
        tsl_pin_overlay(visit->fade.veil, 0);
    }
    return forget_choices(visit, error);
}

static const char *name_of(const struct teselo_scene *scene, const struct teselo_world *world)
{
    size_t index = 0;

    while (teselo_scene_world(scene, index) != world)
        index++;
    return teselo_scene_world_name(scene, index);
}

const char *tsl_visit_world_name(const struct tsl_visit *visit)
{
    return name_of(visit->edition.scene, teselo_view_world(visit->view));
}

struct tsl_whereabouts tsl_visit_whereabouts(const struct tsl_visit *visit)
{
    const struct teselo_scene *const scene = visit->edition.scene;
    const struct destination to = heading(visit);
    struct tsl_whereabouts whereabouts = {
        .at_home = visit->at_home,
        .world = name_of(scene, to.world),
        .shot = to.shot,
        .size = visit->size,
        .time = teselo_scene_time(scene),
    };

    snprintf(whereabouts.language, sizeof(whereabouts.language), "%s",
             teselo_scene_language(scene));
    return whereabouts;
}

void tsl_visit_resume(struct tsl_visit *visit, const struct tsl_whereabouts *whereabouts)
{
    struct teselo_scene *const scene = visit->edition.scene;
    struct teselo_world *const world = teselo_scene_find_world(scene, whereabouts->world);
    struct teselo_view_style style = teselo_view_style(visit->view);

    visit->size = style.size = whereabouts->size;
    teselo_view_set_style(visit->view, &style, nullptr);
    note_free_part(visit);
    teselo_scene_set_time(scene, whereabouts->time);

    struct destination to = home_of(visit);
    const bool walks = teselo_world_start(to.world)->walker;

    visit->at_home = whereabouts->at_home || !world;
    teselo_scene_set_language(
        scene, visit->at_home ? visit->edition.settings.home.language.text : whereabouts->language,
        nullptr);
    if (!visit->at_home && visit->steers)
        to = (struct destination){ world,
                                   tsl_camera_limit(&visit->camera, world, whereabouts->shot) };
    else if (!visit->at_home)
        /* The loop makes a walker only where one starts; it is sent on from there. */
        to = (struct destination){ walks ? to.world : world,
                                   { whereabouts->shot.position, to.shot.zoom } };
    jump(visit, to);
    visit->resumed = (struct tsl_optional_vector){ !visit->at_home && !visit->steers && !walks,
                                                   to.shot.position };
}
