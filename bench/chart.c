#include "chart.h"

#include "process.h"
#include "workloads.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/mman.h>

/* The scale is logarithmic, so that a loss is as long as the same win. */
enum { OCTAVES_BEHIND = 4, OCTAVES_AHEAD = 6, OCTAVE = 30 };
enum { MARGIN = 20, NAMES = 200, PANEL = (OCTAVES_BEHIND + OCTAVES_AHEAD) * OCTAVE + 45 };
enum {
    LIBRARIES = CHART_LIBRARIES,
    WIDTH = NAMES + LIBRARIES * PANEL,
    TOP = 112,
    ROW = 20,
    FOOT = 36
};

/* The names of a library's sides all start with that of its first. */
static const struct {
    SideId first_side;
    const char *title;
} libraries[LIBRARIES] = {{SIDE_FLECS, "flecs"}, {SIDE_ENTT, "EnTT"}};

typedef struct Mark {
    double ratio; /* Zero if the library took no part. */
    bool by_other_side;
} Mark;

typedef struct ChartRow {
    const char *workload;
    Mark marks[LIBRARIES];
} ChartRow;

static struct {
    int count;
    ChartRow rows[];
} * chart;

/* The picture brings its own background, so it reads on any page whichever scheme applies. */
static const char style[] =
    "<style>\n"
    "svg{--page:#fff;--ink:#1f2328;--rule:#d1d9e0;--ahead:#1f6fd0;--behind:#d1500f}\n"
    "@media(prefers-color-scheme:dark){\n"
    "svg{--page:#0d1117;--ink:#e6edf3;--rule:#3d444d;--ahead:#58a6ff;--behind:#ff8f4d}}\n"
    "text{font:13px system-ui,sans-serif;fill:var(--ink)}.title{font-size:16px;font-weight:600}\n"
    ".page{fill:var(--page)}.stripe{fill:var(--rule);opacity:.25}\n"
    ".rule{stroke:var(--rule)}.even{stroke:var(--ink)}\n"
    ".ahead{fill:var(--ahead)}.behind{fill:var(--behind)}\n"
    ".halo{stroke:var(--page);stroke-width:4;paint-order:stroke}\n"
    "</style>\n";

void chart_begin(void) {
    chart = mmap(NULL, sizeof *chart + (workload_count * sizeof(ChartRow)), PROT_READ | PROT_WRITE,
                 MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (chart == MAP_FAILED) die("no memory for the chart: %s", strerror(errno));
}

static ChartRow *row_of(const char *workload) {
    int index = 0;
    while (index < chart->count && chart->rows[index].workload != workload) index++;
    if (index == chart->count) chart->rows[chart->count++].workload = workload;
    return &chart->rows[index];
}

void chart_note(const char *workload, const char *rival, double ratio) {
    for (int i = 0; chart && i < LIBRARIES; i++) {
        const char *name = sides[libraries[i].first_side].name;
        if (strncmp(rival, name, strlen(name)) != 0) continue;
        Mark *mark = &row_of(workload)->marks[i];
        if (mark->ratio == 0 || ratio < mark->ratio)
            *mark = (Mark){ratio, strcmp(rival, name) != 0};
    }
}

double chart_ratio(const char *workload, int library) {
    for (int i = 0; i < chart->count; i++)
        if (chart->rows[i].workload == workload) return chart->rows[i].marks[library].ratio;
    return 0;
}

FILE *chart_open(const char *path, int width, int height) {
    if (!chart->count) die("nothing to draw in %s: Shoal met neither flecs nor EnTT", path);
    FILE *out = fopen(path, "w");
    if (!out) die("cannot write %s: %s", path, strerror(errno));
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'>\n"
            "<title>Shoal against flecs and EnTT</title>\n%s"
            "<rect class='page' width='100%%' height='100%%' rx='8'/>\n",
            width, height, width, height, style);
    return out;
}

void chart_close(FILE *out, const char *path) {
    fputs("</svg>\n", out);
    if (ferror(out) || fclose(out) != 0) die("cannot write %s: %s", path, strerror(errno));
}

static void draw_mark(FILE *out, Mark mark, int even, int top) {
    const bool ahead = mark.ratio >= 1;
    const char *kind = ahead ? "ahead" : "behind";
    const double length =
        OCTAVE * fmin(fabs(log2(mark.ratio)), ahead ? OCTAVES_AHEAD : OCTAVES_BEHIND);
    fprintf(out, "<rect class='%s' x='%.1f' y='%d' width='%.1f' height='%d'/>\n", kind,
            ahead ? even : even - length, top + 3, length, ROW - 6);
    fprintf(out, "<text class='%s' x='%d' y='%d' text-anchor='%s'>%.*f&#215;%s</text>\n", kind,
            ahead ? even - 6 : even + 6, top + ROW - 5, ahead ? "end" : "start",
            mark.ratio < 10 ? 2 : 0, mark.ratio, mark.by_other_side ? "*" : "");
}

static void draw_panel(FILE *out, int library) {
    const int even = NAMES + library * PANEL + OCTAVES_BEHIND * OCTAVE;
    fprintf(out, "<text class='title' x='%d' y='%d' text-anchor='middle'>against %s</text>\n", even,
            TOP - 28, libraries[library].title);
    for (int octave = -OCTAVES_BEHIND; octave <= OCTAVES_AHEAD; octave += 2) {
        const int x = even + octave * OCTAVE;
        fprintf(out, "<path class='%s' d='M%d %dv%d'/>\n", octave ? "rule" : "even", x, TOP,
                chart->count * ROW);
        fprintf(out, "<text x='%d' y='%d' text-anchor='middle'>%s%.0f</text>\n", x, TOP - 6,
                octave < 0 ? "1/" : "", exp2(fabs((double)octave)));
    }
    for (int i = 0; i < chart->count; i++)
        if (chart->rows[i].marks[library].ratio > 0)
            draw_mark(out, chart->rows[i].marks[library], even, TOP + i * ROW);
}

void chart_write(const char *path, uint32_t entities) {
    const int height = TOP + chart->count * ROW + FOOT;
    FILE *out = chart_open(path, WIDTH, height);
    fprintf(
        out,
        "<text class='title' x='%d' y='28'>The rival's time or memory over Shoal's</text>\n"
        "<text x='%d' y='48'>Shoal is <tspan class='ahead'>ahead to the right of 1</tspan> and "
        "<tspan class='behind'>behind to the left</tspan>. Medians on a logarithmic scale; most "
        "workloads have %u entities.</text>\n"
        "<text x='%d' y='%d'>Each rival's fastest route counts; * marks one other than the usual. "
        "No bar: not measured. Bars stop at the ends.</text>\n",
        MARGIN, MARGIN, entities, MARGIN, height - 13);
    for (int i = 0; i < chart->count; i++) {
        if (i % 2 == 0)
            fprintf(out, "<rect class='stripe' y='%d' width='100%%' height='%d'/>\n", TOP + i * ROW,
                    ROW);
        fprintf(out, "<text x='%d' y='%d'>%s</text>\n", MARGIN, TOP + (i + 1) * ROW - 5,
                chart->rows[i].workload);
    }
    for (int library = 0; library < LIBRARIES; library++) draw_panel(out, library);
    chart_close(out, path);
}
