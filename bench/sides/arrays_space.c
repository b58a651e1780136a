/* Searches on plain arrays, by a dense grid over bounds that it knows, and a radix sort. */
#include "arrays_adapter.h"
#include "process.h"
#include "space.h"

#include <math.h>

typedef struct Point {
    Position at;
    float value;
} Point;

/* It has at most as many cells as points. */
typedef struct Grid {
    uint32_t side;
    Point *points;
    uint32_t *starts;
} Grid;

void arrays_side_prepare_space(Trial *trial) {
    Arrays *arrays = trial->world;
    arrays->space = allocate(arrays->count + 1, sizeof(Point) + sizeof(uint32_t));
}

static uint32_t step_of(const Grid *grid, float value) {
    const float step = (value + 1) / 2 * (float)grid->side;
    return step < 0 ? 0 : step < (float)grid->side ? (uint32_t)step : grid->side - 1;
}

static uint32_t cell_of(const Grid *grid, Position at) {
    return (step_of(grid, at.z) * grid->side + step_of(grid, at.y)) * grid->side +
           step_of(grid, at.x);
}

static Grid build_grid(const Arrays *arrays) {
    Point *points = arrays->space;
    const Grid grid = {(uint32_t)cbrt(arrays->count), points, (uint32_t *)(points + arrays->count)};
    const uint32_t cells = grid.side * grid.side * grid.side;
    memset(grid.starts, 0, (cells + 1) * sizeof *grid.starts);
    for (uint32_t i = 0; i < arrays->count; i++)
        grid.starts[cell_of(&grid, arrays->positions[i])]++;
    for (uint32_t cell = 0; cell < cells; cell++) grid.starts[cell + 1] += grid.starts[cell];
    for (uint32_t i = 0; i < arrays->count; i++)
        points[--grid.starts[cell_of(&grid, arrays->positions[i])]] =
            (Point){arrays->positions[i], arrays->velocities[i].x};
    return grid;
}

typedef void Visit(float square, float value, void *context);

static inline void visit_cube(const Grid *grid, Position at, float radius, Visit *visit,
                              void *context) {
    const float reach = radius * 1.001F;
    const uint32_t left = step_of(grid, at.x - reach), right = step_of(grid, at.x + reach);
    for (uint32_t z = step_of(grid, at.z - reach); z <= step_of(grid, at.z + reach); z++)
        for (uint32_t y = step_of(grid, at.y - reach); y <= step_of(grid, at.y + reach); y++) {
            const uint32_t *line = grid->starts + (z * grid->side + y) * grid->side;
            for (size_t row = line[left]; row < line[right + 1]; row++) {
                const Point other = grid->points[row];
                const Position way = {other.at.x - at.x, other.at.y - at.y, other.at.z - at.z};
                visit(way.x * way.x + way.y * way.y + way.z * way.z, other.value, context);
            }
        }
}

typedef struct Sum {
    float limit;
    uint64_t total;
} Sum;

static void add_neighbour(float square, float value, void *context) {
    Sum *sum = context;
    sum->total += (square <= sum->limit) * (space_bits(square) + space_bits(value));
}

void arrays_side_visit_neighbours(Trial *trial) {
    const Arrays *arrays = trial->world;
    const Grid grid = build_grid(arrays);
    const float radius = space_radius(trial->scene);
    Sum sum = {radius * radius, 0};
    for (uint32_t i = 0; i < arrays->count; i++)
        visit_cube(&grid, arrays->positions[i], radius, add_neighbour, &sum);
    trial->observed = sum.total;
}

/* The context is SPACE_NEAREST + 1 squares in order, of which the first is the point's own. */
static void keep_nearest(float square, float value, void *context) {
    (void)value;
    float *squares = context;
    if (square >= squares[SPACE_NEAREST]) return;
    size_t place = SPACE_NEAREST;
    for (; place > 0 && squares[place - 1] > square; place--) squares[place] = squares[place - 1];
    squares[place] = square;
}

void arrays_side_visit_nearest(Trial *trial) {
    const Arrays *arrays = trial->world;
    const Grid grid = build_grid(arrays);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < arrays->count; i++) {
        float squares[SPACE_NEAREST + 1], radius = 0.35F / (float)grid.side;
        do {
            radius *= 2;
            for (size_t hit = 0; hit <= SPACE_NEAREST; hit++) squares[hit] = radius * radius;
            visit_cube(&grid, arrays->positions[i], radius, keep_nearest, squares);
        } while (squares[SPACE_NEAREST] == radius * radius);
        for (size_t hit = 1; hit <= SPACE_NEAREST; hit++) sum += space_bits(squares[hit]);
    }
    trial->observed = sum;
}

void arrays_side_visit_sorted(Trial *trial) {
    enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };
    const Arrays *arrays = trial->world;
    const uint32_t count = arrays->count;
    uint64_t *items = arrays->space, *spare = items + count;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t bits = space_bits(arrays->positions[i].x);
        items[i] = (bits >> 31 ? ~bits : bits | 1U << 31) << 32 | i;
    }
    for (uint32_t shift = 32; shift < 64; shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++) starts[(items[i] >> shift) % DIGITS + 1]++;
        for (uint32_t digit = 0; digit < DIGITS; digit++) starts[digit + 1] += starts[digit];
        for (uint32_t i = 0; i < count; i++)
            spare[starts[(items[i] >> shift) % DIGITS]++] = items[i];
        uint64_t *sorted = spare;
        spare = items;
        items = sorted;
    }
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += i * space_bits(arrays->velocities[(uint32_t)items[i]].x);
    trial->observed = sum;
}
