#include "bench/load/peer.h"

#include <osgDB/ReadFile>

#include "bench/support/osg_mesh.hpp"

static std::vector<osg::ref_ptr<osg::Node>> kept;

void peer_write(const vista_mesh *mesh, const char *path)
{
    writeCompressed(*toGeometry(*mesh), path);
}

uint64_t peer_read(const char *path)
{
    kept.push_back(osgDB::readRefNodeFile(path));
    const osg::Geometry *geometry = kept.back() ? kept.back()->asGeometry() : nullptr;
    return geometry ? geometry->getPrimitiveSet(0)->getNumIndices() / 3 : 0;
}

void peer_forget()
{
    kept.clear();
}
