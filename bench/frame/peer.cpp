#include "bench/frame/peer.h"

#include <array>
#include <memory>
#include <osg/Geometry>

#include "bench/support/osg.hpp"

struct peer {
    std::array<osg::ref_ptr<osg::Geometry>, PEER_LEVELS> levels;
    osg::ref_ptr<osg::LOD> model = new osg::LOD;
    std::unique_ptr<Culler> culler;
};

peer *peer_create(const vista_instance *objects, size_t count, const vista_model *model,
                  const double ends[PEER_LEVELS])
{
    auto *p = new peer;
    const vista_box &box = model->bounds;
    for (int level = 0; level < PEER_LEVELS; level++) {
        p->levels[level] = new osg::Geometry;
        p->levels[level]->setInitialBound({osg::Vec3d(box.min[0], box.min[1], box.min[2]),
                                           osg::Vec3d(box.max[0], box.max[1], box.max[2])});
        p->model->addChild(p->levels[level], level ? static_cast<float>(ends[level - 1]) : 0,
                           static_cast<float>(ends[level]));
    }
    std::vector<Placed> placed;
    placed.reserve(count);
    for (size_t i = 0; i < count; i++)
        placed.push_back(place(objects[i], p->model, ends[PEER_LEVELS - 1]));
    p->culler = std::make_unique<Culler>(balance(placed.data(), placed.data() + count));
    return p;
}

void peer_cull(peer *p, const vista_view *view)
{
    p->culler->cull(*view);
}

void peer_count(const peer *p, uint64_t levels[PEER_LEVELS])
{
    p->culler->eachDrawn([&](const osg::Drawable *drawn) {
        for (int level = 0; level < PEER_LEVELS; level++)
            levels[level] += drawn == p->levels[level];
    });
}
