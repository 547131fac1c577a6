// What the benchmarks against OpenSceneGraph share.
#ifndef VISTA_BENCH_OSG_HPP
#define VISTA_BENCH_OSG_HPP

#include <vistalod/query.h>

#include <algorithm>
#include <osg/LOD>
#include <osg/MatrixTransform>
#include <osgUtil/SceneView>

// A cull traversal with no window. Near and far are not computed, which spares it a pass.
class Culler
{
  public:
    explicit Culler(osg::Node *root)
    {
        view->setDefaults(osgUtil::SceneView::NO_SCENEVIEW_LIGHT);
        view->setSceneData(root);
        view->setViewport(0, 0, 1920, 1080);
        view->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
        view->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING);
        view->setFrameStamp(stamp);
    }

    void cull(const vista_view &from)
    {
        const osg::Vec3d eye(from.position[0], from.position[1], from.position[2]);
        const osg::Vec3d forward(from.forward[0], from.forward[1], from.forward[2]);
        view->setProjectionMatrixAsPerspective(60, 16.0 / 9, 0.1, 1e6);
        view->setViewMatrixAsLookAt(eye, eye + forward, osg::Y_AXIS);
        view->cull();
    }

    template <typename Visit> void eachDrawn(Visit visit) const
    {
        for (const osgUtil::StateGraph *graph : view->getRenderStage()->getStateGraphList())
            for (const auto &leaf : graph->_leaves)
                visit(leaf->getDrawable());
    }

    osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    osg::ref_ptr<osgUtil::SceneView> view = new osgUtil::SceneView;
};

// An object is a transform over its model's one LOD node, whose ranges thus scale with it.
struct Placed {
    osg::ref_ptr<osg::MatrixTransform> node;
    double reach; // beyond which it is culled
};

inline Placed place(const vista_instance &object, osg::Node *model, double reach,
                    const osg::Vec3d &origin = {})
{
    const float *r = object.rotation, *s = object.scale;
    const osg::Vec3d position(object.position[0], object.position[1], object.position[2]);
    auto *node = new osg::MatrixTransform(osg::Matrix::scale(s[0], s[1], s[2]) *
                                          osg::Matrix::rotate(osg::Quat(r[0], r[1], r[2], r[3])) *
                                          osg::Matrix::translate(position - origin));
    node->addChild(model);
    node->setDataVariance(osg::Object::STATIC);
    return {node, reach * s[0]};
}

// A balanced tree whose every branch ends where its farthest-seen object would be culled.
inline osg::ref_ptr<osg::Node> balance(Placed *first, Placed *end, int axis = 0)
{
    const ptrdiff_t leafSize = 16;
    osg::ref_ptr<osg::Group> group = new osg::Group;
    double reach = 0;
    std::for_each(first, end, [&](const Placed &each) { reach = std::max(reach, each.reach); });
    if (end - first <= leafSize) {
        std::for_each(first, end, [&](const Placed &each) { group->addChild(each.node); });
    } else {
        Placed *middle = first + (end - first) / 2;
        std::nth_element(first, middle, end, [&](const Placed &a, const Placed &b) {
            return a.node->getMatrix()(3, axis) < b.node->getMatrix()(3, axis);
        });
        group->addChild(balance(first, middle, 2 - axis));
        group->addChild(balance(middle, end, 2 - axis));
    }
    osg::ref_ptr<osg::LOD> branch = new osg::LOD;
    branch->addChild(group, 0, static_cast<float>(reach) + group->getBound().radius());
    return branch;
}

#endif
