/* All of the runtime. Start with scene.h. */
#ifndef VISTALOD_H
#define VISTALOD_H

#include "budget.h"
#include "clusters.h"
#include "collision.h"
#include "config.h"
#include "debug.h"
#include "draw.h"
#include "edit.h"
#include "ground.h"
#include "lease.h"
#include "lod.h"
#include "mount.h"
#include "nav.h"
#include "paging.h"
#include "particles.h"
#include "profiler.h"
#include "properties.h"
#include "query.h"
#include "scene.h"
#include "source.h"
#include "store.h"
#include "trace.h"
#include "world.h"

#endif
