// Searches by nanoflann's k-d tree, which reads the scene's points in place.
#include <cmath>
#include <cstring>
#include <nanoflann.hpp>

extern "C" {
#include "space.h"
}

namespace {

constexpr size_t leaf_size = 32;

struct Cloud {
    const Position *points;
    size_t count;

    size_t kdtree_get_point_count() const {
        return count;
    }
    float kdtree_get_pt(size_t index, size_t axis) const {
        return reinterpret_cast<const float *>(points)[3 * index + axis];
    }
    template <class Box> bool kdtree_get_bbox(Box &) const {
        return false;
    }
};

using Tree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3>;

struct Index {
    Cloud cloud;
    Tree tree;

    explicit Index(const Scene *scene)
        : cloud{scene->positions, scene->shape.count},
          tree(3, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size)) {}
};

// A result set that visits each neighbour as it is found.
struct Visitor {
    using DistanceType = float;
    const Velocity *velocities;
    float limit;
    uint64_t sum;

    bool full() const {
        return true;
    }
    float worstDist() const {
        return limit;
    }
    bool addPoint(float square, uint32_t index) {
        sum += space_bits(square) + space_bits(velocities[index].x);
        return true;
    }
    void sort() {}
};

void open_world(Trial *trial) {
    trial->world = new Index(trial->scene);
}

void close_world(Trial *trial) {
    delete static_cast<Index *>(trial->world);
}

void visit_neighbours(Trial *trial) {
    const Scene *scene = trial->scene;
    Tree &tree = static_cast<Index *>(trial->world)->tree;
    tree.buildIndex();
    const float radius = space_radius(scene);
    // Its limit is exclusive.
    Visitor visitor{scene->velocities, std::nextafter(radius * radius, INFINITY), 0};
    for (uint32_t i = 0; i < scene->shape.count; i++)
        tree.findNeighbors(visitor, &scene->positions[i].x, {});
    trial->observed = visitor.sum;
}

void visit_nearest(Trial *trial) {
    const Scene *scene = trial->scene;
    Tree &tree = static_cast<Index *>(trial->world)->tree;
    tree.buildIndex();
    uint64_t sum = 0;
    for (uint32_t i = 0; i < scene->shape.count; i++) {
        // The first is the point itself.
        uint32_t indices[SPACE_NEAREST + 1];
        float squares[SPACE_NEAREST + 1];
        const size_t count =
            tree.knnSearch(&scene->positions[i].x, SPACE_NEAREST + 1, indices, squares);
        for (size_t hit = 1; hit < count; hit++) sum += space_bits(squares[hit]);
    }
    trial->observed = sum;
}

const Route routes[] = {{OPERATION_NEIGHBOURS, nullptr, visit_neighbours, nullptr},
                        {OPERATION_NEAREST, nullptr, visit_nearest, nullptr},
                        {}};

} // namespace

const Side nanoflann_side = {sizeof(uint32_t), open_world,       space_create_nothing,
                             close_world,      space_read_scene, routes};
