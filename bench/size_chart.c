#include "size_chart.h"

#include "chart.h"
#include "process.h"

#include <math.h>

enum { LEFT = 56, PLOT = 370, GAP = 74, INSET = 24, WIDTH = LEFT + 2 * PLOT + GAP + 20 };
enum { TOP = 100, PLOT_HEIGHT = 260, BOTTOM = TOP + PLOT_HEIGHT, HEIGHT = BOTTOM + 52 };

/* Below this many entities, a second holds enough frames for damping to make values denormal. */
enum { SOON_DENORMAL = 100000 };

static const struct {
    const char *workload, *title;
    uint32_t counts[SIZE_POINTS];
} series[SIZE_SERIES] = {
    {"game", "game: 28 kinds of entity, 60 systems", {1000, 5000, 15000, 50000, 150000, 500000}},
    {"frame", "frame: one kind of entity, 7 systems", {1000, 4000, 16000, 64000, 256000, 1000000}},
};

static const char *const colours[CHART_LIBRARIES] = {"ahead", "behind"};

static Workload runs[SIZE_RUNS];

/* The scale of ratios, which both plots share. It is logarithmic, and spans whole octaves. */
typedef struct Octaves {
    int low, high;
} Octaves;

const Workload *size_chart_workload(int index) {
    static char names[SIZE_RUNS][32];
    const Workload *model = workload_named(series[index / SIZE_POINTS].workload);
    Workload *run = &runs[index];
    *run = *model;
    run->shape.count = series[index / SIZE_POINTS].counts[index % SIZE_POINTS];
    run->renewed = run->shape.aging && run->shape.count < SOON_DENORMAL;
    snprintf(names[index], sizeof names[index], "%s@%u", model->name, run->shape.count);
    run->name = names[index];
    memset(run->peers, 0, sizeof run->peers);
    for (int i = 0, kept = 0; i < MAX_PEERS; i++)
        if (model->peers[i].id >= SIDE_FLECS) run->peers[kept++].id = model->peers[i].id;
    return run;
}

static Octaves span_ratios(void) {
    Octaves octaves = {-1, 2};
    for (int i = 0; i < SIZE_RUNS * CHART_LIBRARIES; i++) {
        const double ratio = chart_ratio(runs[i / CHART_LIBRARIES].name, i % CHART_LIBRARIES);
        if (ratio == 0) continue;
        octaves.low = (int)fmin(octaves.low, floor(log2(ratio) - 0.2));
        octaves.high = (int)fmax(octaves.high, ceil(log2(ratio) + 0.2));
    }
    return octaves;
}

static double y_of(Octaves octaves, double ratio) {
    return BOTTOM - PLOT_HEIGHT * (log2(ratio) - octaves.low) / (octaves.high - octaves.low);
}

static int left_of(int plot) {
    return LEFT + plot * (PLOT + GAP);
}

static double x_of(int plot, int point) {
    const uint32_t *counts = series[plot].counts;
    const double along =
        log2((double)counts[point] / counts[0]) / log2((double)counts[SIZE_POINTS - 1] / counts[0]);
    return left_of(plot) + INSET + along * (PLOT - 2 * INSET);
}

static void draw_axes(FILE *out, int plot, Octaves octaves, const Settings *settings) {
    const int left = left_of(plot);
    fprintf(out, "<text class='title' x='%d' y='%d'>%s</text>\n", left, TOP - 16,
            series[plot].title);
    for (int octave = octaves.low; octave <= octaves.high; octave++) {
        const double y = y_of(octaves, exp2(octave));
        fprintf(out, "<path class='%s' d='M%d %.1fh%d'/>\n", octave ? "rule" : "even", left, y,
                PLOT);
        fprintf(out, "<text x='%d' y='%.1f' text-anchor='end'>%g&#215;</text>\n", left - 6, y + 4,
                exp2(octave));
    }
    for (int point = 0; point < SIZE_POINTS; point++) {
        const double thousands = scaled_count(series[plot].counts[point], settings) / 1e3;
        fprintf(out, "<text x='%.1f' y='%d' text-anchor='middle'>%.3g%s</text>\n",
                x_of(plot, point), BOTTOM + 18, thousands < 1e3 ? thousands : thousands / 1e3,
                thousands < 1e3 ? "k" : "M");
    }
    fprintf(out, "<text x='%d' y='%d' text-anchor='middle'>entities</text>\n", left + PLOT / 2,
            BOTTOM + 38);
}

static void draw_curve(FILE *out, int plot, Octaves octaves, int library) {
    const Workload *points = &runs[(size_t)plot * SIZE_POINTS];
    fprintf(out, "<polyline style='fill:none;stroke:var(--%s);stroke-width:2' points='",
            colours[library]);
    for (int i = 0; i < SIZE_POINTS; i++) {
        const double ratio = chart_ratio(points[i].name, library);
        if (ratio > 0) fprintf(out, "%.1f,%.1f ", x_of(plot, i), y_of(octaves, ratio));
    }
    fputs("'/>\n", out);
}

/* A figure goes on the side of its point that faces away from the other library's. */
static void draw_points(FILE *out, int plot, Octaves octaves, int library) {
    const Workload *points = &runs[(size_t)plot * SIZE_POINTS];
    for (int i = 0; i < SIZE_POINTS; i++) {
        const double ratio = chart_ratio(points[i].name, library);
        if (ratio == 0) continue;
        const double y = y_of(octaves, ratio);
        const bool above = ratio > chart_ratio(points[i].name, 1 - library);
        fprintf(out, "<circle class='%s' cx='%.1f' cy='%.1f' r='3.5'/>\n", colours[library],
                x_of(plot, i), y);
        fprintf(out, "<text class='%s halo' x='%.1f' y='%.1f' text-anchor='middle'>%.2f</text>\n",
                colours[library], x_of(plot, i), above ? y - 9 : y + 18, ratio);
    }
}

void size_chart_write(const Settings *settings) {
    const Octaves octaves = span_ratios();
    FILE *out = chart_open(settings->size_chart, WIDTH, HEIGHT);
    fputs("<text class='title' x='20' y='28'>How many times as fast Shoal runs a frame</text>\n"
          "<text x='20' y='48'>The time of <tspan class='ahead'>flecs</tspan> and of "
          "<tspan class='behind'>EnTT</tspan> over Shoal's, each by its fastest route, on one "
          "thread. "
          "Above 1&#215; Shoal is ahead.</text>\n",
          out);
    for (int plot = 0; plot < SIZE_SERIES; plot++) {
        draw_axes(out, plot, octaves, settings);
        for (int library = 0; library < CHART_LIBRARIES; library++)
            draw_curve(out, plot, octaves, library);
        for (int library = 0; library < CHART_LIBRARIES; library++)
            draw_points(out, plot, octaves, library);
    }
    chart_close(out, settings->size_chart);
}
