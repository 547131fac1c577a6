// Embree at its quickest: every triangle is copied into place, under one hierarchy of high quality.
#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <cstring>

#include "bench/play/peers.h"

namespace
{

RTCDevice device;
RTCScene scene;
const peer_body *all;

template <typename T>
T *buffer_of(RTCGeometry geometry, RTCBufferType type, RTCFormat format, size_t width, size_t count)
{
    return (T *)rtcSetNewGeometryBuffer(geometry, type, 0, format, width * sizeof(T), count);
}

RTCGeometry capsule_of(const peer_body &body)
{
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE);
    auto *ends = buffer_of<float>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT4, 4, 2);
    peer_place(&body, body.collider.low, ends);
    peer_place(&body, body.collider.high, ends + 4);
    ends[3] = ends[7] = body.collider.radius * body.scale[0];
    *buffer_of<unsigned>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT, 1, 1) = 0;
    return geometry;
}

RTCGeometry mesh_of(const peer_body &body)
{
    const vista_collider &c = body.collider;
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto *vertices =
        buffer_of<float>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, 3, c.vertex_count);
    for (size_t i = 0; i < c.vertex_count; i++)
        peer_place(&body, c.vertices + 3 * i, vertices + 3 * i);
    std::memcpy(buffer_of<unsigned>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, 3,
                                    c.index_count / 3),
                c.indices, c.index_count * sizeof *c.indices);
    return geometry;
}

} // namespace

void embree_build(const peer_body *bodies, size_t count)
{
    if (scene)
        rtcReleaseScene(scene);
    else
        device = rtcNewDevice("threads=1");
    all = bodies;
    scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    for (unsigned i = 0; i < count; i++) {
        RTCGeometry geometry = bodies[i].collider.shape == VISTA_COLLIDER_CAPSULE
                                   ? capsule_of(bodies[i])
                                   : mesh_of(bodies[i]);
        rtcCommitGeometry(geometry);
        rtcAttachGeometryByID(scene, geometry, i);
        rtcReleaseGeometry(geometry);
    }
    rtcCommitScene(scene);
}

peer_hit embree_ray(const peer_cast *ray)
{
    const float *o = ray->origin, *d = ray->direction;
    RTCRayHit query = {{o[0], o[1], o[2], 0, d[0], d[1], d[2], 0, ray->length, ~0U, 0, 0}, {}};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
#endif
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID
               ? peer_hit{-1, 0}
               : peer_hit{query.ray.tfar, all[query.hit.geomID].id};
}
