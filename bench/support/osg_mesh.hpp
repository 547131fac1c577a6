// Our meshes as OpenSceneGraph keeps and stores them.
#ifndef VISTA_BENCH_OSG_MESH_HPP
#define VISTA_BENCH_OSG_MESH_HPP

#include <vistalod/content.h>

#include <cstdlib>
#include <osg/Geometry>
#include <osgDB/WriteFile>

inline osg::ref_ptr<osg::Geometry> toGeometry(const vista_mesh &mesh)
{
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    osg::ref_ptr<osg::Vec3Array> positions = new osg::Vec3Array, normals = new osg::Vec3Array;
    for (size_t at = 0; at < size_t{4} * mesh.vertex_count; at += 4) {
        const auto metres = [&](size_t axis) {
            return mesh.offset[axis] +
                   mesh.scale[axis] * static_cast<float>(mesh.positions[at + axis]);
        };
        positions->push_back({metres(0), metres(1), metres(2)});
        if (mesh.normals)
            normals->push_back(
                osg::Vec3(mesh.normals[at], mesh.normals[at + 1], mesh.normals[at + 2]) / 127);
    }
    geometry->setVertexArray(positions);
    if (mesh.normals)
        geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    if (mesh.index_size == 2)
        geometry->addPrimitiveSet(new osg::DrawElementsUShort(
            GL_TRIANGLES, mesh.index_count, static_cast<const GLushort *>(mesh.indices)));
    else
        geometry->addPrimitiveSet(new osg::DrawElementsUInt(
            GL_TRIANGLES, mesh.index_count, static_cast<const GLuint *>(mesh.indices)));
    return geometry;
}

inline void writeCompressed(const osg::Node &node, const std::string &path)
{
    const osg::ref_ptr<osgDB::Options> options = new osgDB::Options("Compressor=zlib");
    if (!osgDB::writeNodeFile(node, path, options)) {
        OSG_FATAL << path << ": OpenSceneGraph could not write it" << std::endl;
        std::exit(EXIT_FAILURE);
    }
}

#endif
