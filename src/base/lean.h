/* A build with VISTA_LEAN defined is for pages that count their bytes. No update in it reaches
 * tracing, the predictive budget, zones, the log, threads, a second world, ETC2, colliders, a
 * host's allocator, or shortcuts that change no result, so the linker leaves them out. */
#ifndef VISTA_BASE_LEAN_H
#define VISTA_BASE_LEAN_H

#ifdef VISTA_LEAN
#define VISTA_IS_FULL 0
#else
#define VISTA_IS_FULL 1
#endif

/* On the web a scene prepares its loads on the page's thread, so the worker converts textures. */
#ifdef __wasm__
#define VISTA_CONVERTS_TEXTURES 0
#else
#define VISTA_CONVERTS_TEXTURES 1
#endif

/* On the web a mesh keeps its triangles when its data is released, since three.js picks by them. */
#ifdef __wasm__
#define VISTA_PICKS_MODELS 1
#else
#define VISTA_PICKS_MODELS 0
#endif

#endif
