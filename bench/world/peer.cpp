// The graph that a careful user would build. Only objects near enough to differ in level have nodes
// of their own. Farther off, a cell's objects of one model are one instanced drawable.
#include "bench/world/peer.h"

#include <cfloat>
#include <map>
#include <memory>
#include <osg/Geometry>

#include "bench/support/osg.hpp"

namespace
{

constexpr double cellSide = 256;
// A cell is drawn whole if any of it is in the frustum. Cells end this much sooner than their
// objects would, so that the two sides draw as many.
constexpr double reachShare = 0.95;

// Culling reads only a drawable's bounds, so it needs no vertices.
struct Mesh : osg::Geometry {
    Mesh(const osg::BoundingBox &box, size_t count, double each) : objects(count), triangles(each)
    {
        setInitialBound(box);
    }
    size_t objects;
    double triangles; // of each
};

osg::Vec3d toVec(const double *v)
{
    return {v[0], v[1], v[2]};
}

using Objects = std::vector<const vista_instance *>;

// A subgraph, and how far from its bounds any of it is drawn.
struct Branch {
    osg::ref_ptr<osg::Node> node;
    double reach;
};

struct Builder {
    const peer_world &in;
    std::map<std::pair<uint32_t, uint32_t>, osg::ref_ptr<osg::LOD>> models;

    const peer_chain &chainOf(const vista_instance &object) const
    {
        return in.chains[object.model][peer_scale_index(object.scale[0])];
    }

    // Its ranges are in the model's own units, since it lies below the object's transform.
    osg::LOD *modelOf(const vista_instance &object)
    {
        const uint32_t index = peer_scale_index(object.scale[0]);
        osg::ref_ptr<osg::LOD> &model = models[{object.model, index}];
        if (model)
            return model;
        const vista_box &box = in.world->models[object.model]->bounds;
        const peer_chain &chain = chainOf(object);
        model = new osg::LOD;
        float start = 0;
        for (const peer_form *form = chain.forms; form < chain.forms + chain.count; form++) {
            const auto end = static_cast<float>(form->end / peer_scale(index));
            model->addChild(new Mesh({toVec(box.min), toVec(box.max)}, 1, form->triangles), start,
                            end);
            start = end;
        }
        return model;
    }

    // From this distance on they are all in their last forms, or culled.
    static double lastFormStart(const peer_chain &chain)
    {
        return chain.count > 1 ? chain.forms[chain.count - 2].end : 0;
    }

    bool comesWithin(const osg::Vec3d &point, double distance) const
    {
        for (size_t i = 0; i < in.eye_count; i++)
            if ((toVec(in.eyes + 3 * i) - point).length() < distance)
                return true;
        return false;
    }

    // The objects of one model in one cell.
    Branch stand(const Objects &objects)
    {
        osg::BoundingBox box;
        double near = 0, reach = 0, triangles = 0;
        const auto count = static_cast<double>(objects.size());
        for (const vista_instance *object : objects) {
            const peer_chain &chain = chainOf(*object);
            const vista_model &model = *in.world->models[object->model];
            box.expandBy(osg::BoundingSphere(
                toVec(object->position) + osg::Vec3d(0, model.center[1] * object->scale[1], 0),
                static_cast<float>(model.radius * object->scale[0])));
            near += lastFormStart(chain) / count;
            reach += chain.forms[chain.count - 1].end / count;
            triangles += chain.forms[chain.count - 1].triangles / count;
        }
        osg::ref_ptr<osg::LOD> node = new osg::LOD;
        node->setCenter(box.center());
        node->setRadius(box.radius());
        node->addChild(new Mesh(box, objects.size(), triangles), static_cast<float>(near),
                       static_cast<float>(reachShare * reach));
        if (comesWithin(box.center(), near)) {
            std::vector<Placed> placed;
            for (const vista_instance *object : objects)
                placed.push_back(place(*object, modelOf(*object), reach / object->scale[0]));
            node->addChild(balance(placed.data(), placed.data() + placed.size()), 0,
                           static_cast<float>(near));
        }
        return {node, reach};
    }

    // A balanced tree, each of whose branches is cut off where all of it would be.
    static Branch join(Branch *first, Branch *end, int axis = 0)
    {
        osg::ref_ptr<osg::Group> group = new osg::Group;
        double reach = 0;
        const auto add = [&](const Branch &branch) {
            group->addChild(branch.node);
            reach = std::max(reach, branch.reach);
        };
        if (end - first <= 8) {
            std::for_each(first, end, add);
        } else {
            Branch *middle = first + (end - first) / 2;
            std::nth_element(first, middle, end, [&](const Branch &a, const Branch &b) {
                return a.node->getBound().center()[axis] < b.node->getBound().center()[axis];
            });
            add(join(first, middle, 2 - axis));
            add(join(middle, end, 2 - axis));
        }
        osg::ref_ptr<osg::LOD> node = new osg::LOD;
        node->addChild(group, 0, static_cast<float>(reach) + group->getBound().radius());
        return {node, reach};
    }

    osg::ref_ptr<osg::Node> objects()
    {
        std::map<std::tuple<int, int, uint32_t>, Objects> cells;
        for (const vista_instance *at = in.instances; at < in.instances + in.instance_count; at++)
            cells[{static_cast<int>(std::floor(at->position[0] / cellSide)),
                   static_cast<int>(std::floor(at->position[2] / cellSide)), at->model}]
                .push_back(at);
        std::vector<Branch> stands;
        stands.reserve(cells.size());
        for (const auto &cell : cells)
            stands.push_back(stand(cell.second));
        return join(stands.data(), stands.data() + stands.size()).node;
    }

    // Takes the tile at `next` and all below it.
    osg::ref_ptr<osg::Node> terrain(const peer_tile *&next) const
    {
        const peer_tile &tile = *next++;
        osg::ref_ptr<Mesh> mesh =
            new Mesh({toVec(tile.box.min), toVec(tile.box.max)}, 1, tile.triangles);
        osg::ref_ptr<osg::Group> children = new osg::Group;
        while (next < in.tiles + in.tile_count && next->depth > tile.depth)
            children->addChild(terrain(next));
        if (!tile.triangles)
            return children;
        if (!children->getNumChildren())
            return mesh;
        // A LOD measures to a tile's centre and we to its box, which is about this much nearer.
        const auto range =
            static_cast<float>(tile.refine_within + (tile.box.max[0] - tile.box.min[0]) / 2);
        osg::ref_ptr<osg::LOD> node = new osg::LOD;
        node->addChild(children, 0, range);
        node->addChild(mesh, range, FLT_MAX);
        return node;
    }
};

Culler *culler;

} // namespace

uint32_t peer_scale_index(double scale)
{
    const double index = std::round(8 * std::log2(scale)) + PEER_SCALES / 2.0;
    return static_cast<uint32_t>(std::clamp(index, 0.0, PEER_SCALES - 1.0));
}

double peer_scale(uint32_t index)
{
    return std::exp2((index - PEER_SCALES / 2.0) / 8);
}

void peer_build(const peer_world *world)
{
    Builder builder{*world, {}};
    osg::ref_ptr<osg::Group> root = new osg::Group;
    for (const peer_tile *next = world->tiles; next < world->tiles + world->tile_count;)
        root->addChild(builder.terrain(next));
    root->addChild(builder.objects());
    culler = new Culler(root);
}

void peer_frame(const vista_view *view)
{
    culler->view->update();
    culler->cull(*view);
}

peer_drawn peer_count()
{
    peer_drawn drawn = {};
    culler->eachDrawn([&](const osg::Drawable *drawable) {
        const Mesh &mesh = dynamic_cast<const Mesh &>(*drawable);
        drawn.objects += static_cast<double>(mesh.objects);
        drawn.triangles += static_cast<double>(mesh.objects) * mesh.triangles;
        drawn.draws++;
    });
    return drawn;
}
