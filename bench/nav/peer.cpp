// The stages and the settings are those that Recast's manual gives for a tiled mesh.
#include "bench/nav/peer.h"

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

namespace
{

constexpr int maxNodes = 65535, maxPath = 8192, referenceBits = 22;

rcConfig config;
rcContext context(false);
dtNavMesh *mesh;
dtNavMeshQuery *query;

void check(bool succeeded, const char *stage)
{
    if (succeeded)
        return;
    std::fprintf(stderr, "Recast or Detour failed to %s\n", stage);
    std::exit(EXIT_FAILURE);
}

template <typename T> auto own(T *made, void (*release)(T *))
{
    check(made, "allocate");
    return std::unique_ptr<T, void (*)(T *)>(made, release);
}

void rasterize(int x, int z, const peer_soup &soup, rcCompactHeightfield &floors)
{
    const float side = config.cs * PEER_TILE_CELLS, border = config.cs * PEER_BORDER_CELLS;
    float min[3], max[3];
    rcCalcBounds(soup.corners, 3 * soup.count, min, max);
    min[0] = static_cast<float>(x) * side - border, max[0] = min[0] + side + 2 * border;
    min[2] = static_cast<float>(z) * side - border, max[2] = min[2] + side + 2 * border;
    std::vector<int> indices(size_t{3} * soup.count);
    std::vector<unsigned char> areas(soup.count);
    std::iota(indices.begin(), indices.end(), 0);
    rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, soup.corners, 3 * soup.count,
                            indices.data(), soup.ground_count, areas.data());
    const auto field = own(rcAllocHeightfield(), rcFreeHeightField);
    check(rcCreateHeightfield(&context, *field, config.width, config.height, min, max, config.cs,
                              config.ch) &&
              rcRasterizeTriangles(&context, soup.corners, areas.data(), soup.count, *field, 1),
          "rasterize");
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *field);
    check(rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *field,
                                    floors),
          "find floors");
}

void makePolygons(rcCompactHeightfield &floors, rcPolyMesh &polygons, rcPolyMeshDetail &detail)
{
    const auto contours = own(rcAllocContourSet(), rcFreeContourSet);
    check(rcErodeWalkableArea(&context, config.walkableRadius, floors) &&
              rcBuildDistanceField(&context, floors) &&
              rcBuildRegions(&context, floors, PEER_BORDER_CELLS, config.minRegionArea,
                             config.mergeRegionArea) &&
              rcBuildContours(&context, floors, config.maxSimplificationError, config.maxEdgeLen,
                              *contours) &&
              rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons) &&
              rcBuildPolyMeshDetail(&context, polygons, floors, config.detailSampleDist,
                                    config.detailSampleMaxError, detail),
          "make polygons");
    std::fill_n(polygons.flags, polygons.npolys, 1);
}

dtNavMeshCreateParams describe(const rcPolyMesh &polygons, const rcPolyMeshDetail &detail)
{
    dtNavMeshCreateParams tile = {};
    tile.verts = polygons.verts, tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys, tile.polyCount = polygons.npolys, tile.nvp = polygons.nvp;
    tile.polyAreas = polygons.areas, tile.polyFlags = polygons.flags;
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts, tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris, tile.detailTriCount = detail.ntris;
    tile.walkableHeight = static_cast<float>(config.walkableHeight) * config.ch;
    tile.walkableRadius = static_cast<float>(config.walkableRadius) * config.cs;
    tile.walkableClimb = static_cast<float>(config.walkableClimb) * config.ch;
    rcVcopy(tile.bmin, polygons.bmin), rcVcopy(tile.bmax, polygons.bmax);
    tile.cs = config.cs, tile.ch = config.ch;
    tile.buildBvTree = true;
    return tile;
}

dtPolyRef polygonAt(const double place[3], const dtQueryFilter &filter, float nearest[3])
{
    const float reach[] = {2, 4, 2};
    float point[3];
    std::copy_n(place, 3, point);
    dtPolyRef found = 0;
    query->findNearestPoly(point, reach, &filter, &found, nearest);
    return found;
}

} // namespace

void peer_begin(const peer_agent *agent, int tile_count)
{
    config.cs = static_cast<float>(agent->cell), config.ch = 0.2F;
    config.width = config.height = PEER_TILE_CELLS + 2 * PEER_BORDER_CELLS;
    config.walkableSlopeAngle = static_cast<float>(agent->slope);
    config.walkableHeight = static_cast<int>(std::ceil(agent->height / config.ch));
    config.walkableRadius = static_cast<int>(std::ceil(agent->radius / config.cs));
    // It takes a slope for stairs, so the step must be at least what a slope rises in one cell.
    const double rise = agent->cell * std::tan(agent->slope * M_PI / 180);
    config.walkableClimb = static_cast<int>(std::ceil(std::max(agent->step, rise) / config.ch)) + 1;
    config.minRegionArea = 8 * 8, config.mergeRegionArea = 20 * 20;
    config.maxEdgeLen = 40, config.maxSimplificationError = 1.3F;
    config.detailSampleDist = 6 * config.cs, config.detailSampleMaxError = 0.5F;

    const int tileBits = static_cast<int>(std::ceil(std::log2(tile_count)));
    const float side = config.cs * PEER_TILE_CELLS;
    const dtNavMeshParams whole = {{}, side, side, 1 << tileBits, 1 << (referenceBits - tileBits)};
    mesh = dtAllocNavMesh(), query = dtAllocNavMeshQuery();
    check(mesh && query && dtStatusSucceed(mesh->init(&whole)) &&
              dtStatusSucceed(query->init(mesh, maxNodes)),
          "start");
}

size_t peer_add_tile(int x, int z, const peer_soup *soup)
{
    if (!soup->ground_count)
        return 0;
    const auto floors = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const auto polygons = own(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    rasterize(x, z, *soup, *floors);
    makePolygons(*floors, *polygons, *detail);
    if (!polygons->npolys)
        return 0;
    dtNavMeshCreateParams tile = describe(*polygons, *detail);
    tile.tileX = x, tile.tileY = z;
    unsigned char *data = nullptr;
    int size = 0;
    check(polygons->npolys <= mesh->getParams()->maxPolys &&
              dtCreateNavMeshData(&tile, &data, &size) &&
              dtStatusSucceed(mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
          "add a tile");
    return size;
}

double peer_route(const double from[3], const double to[3])
{
    static std::array<dtPolyRef, maxPath> path;
    static std::array<float, size_t{3} * maxPath> points;
    const dtQueryFilter filter;
    float start[3], goal[3];
    const dtPolyRef first = polygonAt(from, filter, start), last = polygonAt(to, filter, goal);
    int count = 0, pointCount = 0;
    if (first && last)
        query->findPath(first, last, start, goal, &filter, path.data(), &count, maxPath);
    if (!count || path[count - 1] != last)
        return 0;
    query->findStraightPath(start, goal, path.data(), count, points.data(), nullptr, nullptr,
                            &pointCount, maxPath);
    double length = 0;
    for (size_t at = 3; at < size_t{3} * pointCount; at += 3)
        length += std::hypot(points[at] - points[at - 3], points[at + 2] - points[at - 1]);
    return length;
}
