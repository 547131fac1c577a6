#include "bench/flight/peer.h"

#include <cfloat>
#include <map>
#include <memory>
#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osgDB/DatabasePager>
#include <osgDB/ReadFile>
#include <osgDB/Registry>
#include <tuple>

#include "bench/support/osg.hpp"
#include "bench/support/osg_mesh.hpp"

namespace
{

using Key = std::tuple<int, int, int>;

// Terrain is a quadtree of PagedLODs, as osgdem makes them. Each tile of trees is a file of its
// own.
struct Exporter {
    const vista_scene *scene;
    const float *refineWithin;
    const double *ends;
    std::string folder;
    std::map<Key, const vista_node *> ground;

    std::string write(const osg::Node &node, const char *kind, const vista_node &of) const
    {
        std::string name = kind + std::to_string(of.index) + ".osgb";
        writeCompressed(node, folder + "/" + name);
        return name;
    }

    // A PagedLOD measures to a tile's centre and we to its box, which is about this much nearer.
    double halfSide(const vista_node &node) const
    {
        return std::ldexp(vista_scene_world(scene)->bucket_size, node.tile.level) / 2;
    }

    osg::ref_ptr<osg::Node> terrain(const vista_node &node) const
    {
        osg::ref_ptr<osg::MatrixTransform> mesh = new osg::MatrixTransform(
            osg::Matrix::translate(node.origin[0], node.origin[1], node.origin[2]));
        osg::ref_ptr<osg::Group> children = new osg::Group;
        mesh->addChild(toGeometry(*node.mesh));
        for (int i = 0; i < 4; i++) {
            const auto child = ground.find(
                {node.tile.level - 1, 2 * node.tile.x + i % 2, 2 * node.tile.z + i / 2});
            if (child != ground.end())
                children->addChild(terrain(*child->second));
        }
        if (!children->getNumChildren())
            return mesh;
        const auto range = static_cast<float>(refineWithin[node.index] + halfSide(node));
        osg::ref_ptr<osg::PagedLOD> paged = new osg::PagedLOD;
        paged->addChild(mesh, range, FLT_MAX);
        paged->setFileName(1, write(*children, "ground", node));
        paged->setRange(1, 0, range);
        return paged;
    }

    osg::ref_ptr<osg::Node> trees(const vista_node &node, const std::vector<vista_instance> &all,
                                  osg::Node *model) const
    {
        const vista_model &facts = *vista_scene_world(scene)->models[0];
        const double side = 2 * halfSide(node), reach = ends[facts.level_count];
        std::vector<Placed> placed;
        for (const vista_instance &tree : all)
            if (std::floor(tree.position[0] / side) == node.tile.x &&
                std::floor(tree.position[2] / side) == node.tile.z)
                placed.push_back(place(tree, model, reach));
        const osg::ref_ptr<osg::Node> tree = balance(placed.data(), placed.data() + placed.size());
        osg::ref_ptr<osg::PagedLOD> paged = new osg::PagedLOD;
        paged->setCenter(tree->getBound().center());
        paged->setRadius(tree->getBound().radius());
        paged->setFileName(0, write(*tree, "trees", node));
        paged->setRange(0, 0, dynamic_cast<const osg::LOD &>(*tree).getMaxRange(0));
        return paged;
    }

    // Every tile of trees names one file for the model, which is read once and shared.
    void writeModel() const
    {
        const uint32_t levels = vista_scene_world(scene)->models[0]->level_count;
        osg::ref_ptr<osg::LOD> model = new osg::LOD;
        for (const vista_node *node = nullptr; (node = vista_node_next(scene, node));) {
            const uint32_t form = std::min(node->level, levels);
            if (std::string(node->layer) == "models" && (form ? ends[form - 1] : 0) < ends[form])
                model->addChild(toGeometry(*node->mesh),
                                form ? static_cast<float>(ends[form - 1]) : 0,
                                static_cast<float>(ends[form]));
        }
        writeCompressed(*model, folder + "/model.osgb");
    }

    osg::ref_ptr<osg::Node> modelProxy() const
    {
        const vista_model &facts = *vista_scene_world(scene)->models[0];
        osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
        proxy->setFileName(0, "model.osgb");
        proxy->setCenter(osg::Vec3d(facts.center[0], facts.center[1], facts.center[2]));
        proxy->setRadius(static_cast<float>(facts.radius));
        return proxy;
    }
};

// The object cache would keep the tiles too, and so count against the peer's memory.
struct ModelSharer : osgDB::ReadFileCallback {
    osg::ref_ptr<osg::Node> model;

    osgDB::ReaderWriter::ReadResult readNode(const std::string &name,
                                             const osgDB::Options *options) override
    {
        if (name.find("model.osgb") == std::string::npos)
            return ReadFileCallback::readNode(name, options);
        if (!model)
            model = ReadFileCallback::readNode(name, options).getNode();
        return model.get();
    }
};

struct Viewer {
    osg::ref_ptr<osgDB::DatabasePager> pager = osgDB::DatabasePager::create();
    std::unique_ptr<Culler> culler;
    unsigned frame = 0;
};
Viewer *viewer;

} // namespace

void peer_export(const vista_scene *scene, const float *refine_within, const double *ends,
                 const char *folder)
{
    Exporter exporter{scene, refine_within, ends, folder, {}};
    std::vector<vista_instance> all;
    const double origin[3] = {};
    vista_instances_within(
        scene, origin, 1e9,
        [](void *list, const vista_instance *tree) {
            static_cast<decltype(all) *>(list)->push_back(*tree);
        },
        &all);
    osg::ref_ptr<osg::Group> root = new osg::Group;
    for (const vista_node *node = nullptr; (node = vista_node_next(scene, node));) {
        if (node->kind == VISTA_NODE_INSTANCES)
            root->addChild(exporter.trees(*node, all, exporter.modelProxy()));
        if (std::string(node->layer) == "terrain")
            exporter.ground[{node->tile.level, node->tile.x, node->tile.z}] = node;
    }
    for (const auto &[key, node] : exporter.ground)
        if (node->kept_because == VISTA_CAUSE_COARSEST_GROUND)
            root->addChild(exporter.terrain(*node));
    exporter.writeModel();
    writeCompressed(*root, exporter.folder + "/root.osgb");
}

void peer_open(const char *folder)
{
    osgDB::Registry::instance()->setReadFileCallback(new ModelSharer);
    osgDB::Registry::instance()->getDataFilePathList().emplace_back(folder);
    viewer = new Viewer;
    const osg::ref_ptr<osg::Node> root = osgDB::readRefNodeFile(std::string(folder) + "/root.osgb");
    viewer->culler = std::make_unique<Culler>(root);
    viewer->pager->setDoPreCompile(false);
    viewer->pager->setUpThreads(1, 0);
    viewer->pager->registerPagedLODs(root);
    viewer->culler->view->getCullVisitor()->setDatabaseRequestHandler(viewer->pager);
}

bool peer_frame(const vista_view *view, double time)
{
    osg::FrameStamp &stamp = *viewer->culler->stamp;
    stamp.setFrameNumber(++viewer->frame);
    stamp.setReferenceTime(time);
    stamp.setSimulationTime(time);
    viewer->pager->signalBeginFrame(&stamp);
    viewer->pager->updateSceneGraph(stamp);
    viewer->culler->cull(*view);
    viewer->pager->signalEndFrame();
    return !viewer->pager->getRequestsInProgress();
}

uint64_t peer_drawn()
{
    uint64_t count = 0;
    viewer->culler->eachDrawn([&](const osg::Drawable *) { count++; });
    return count;
}
