# Which of the core's files are compiled for size, and which for speed. `scripts/bench web` shows
# what a change here gains and costs.

# tune(PATTERN FLAGS TARGET...): for the files below src/ that match. The last call for a file wins.
function(tune pattern flags)
  set(files ${sources})
  list(FILTER files INCLUDE REGEX "/src/[./]*(${pattern})\\.c$")
  if(NOT files)
    message(FATAL_ERROR "No file matches ${pattern}")
  endif()
  set_source_files_properties(${files} TARGET_DIRECTORY ${ARGN} PROPERTIES COMPILE_FLAGS "${flags}")
endfunction()

# Most of the lean core is optimized only when it is linked, where nothing is inlined.
tune("[a-z_]+/[a-z_]+" "-Xclang -disable-llvm-passes" vistalod_core)

# What each update or load spends its time in has its small functions inlined.
set(no_copies "-fno-slp-vectorize -fno-vectorize -mllvm -enable-pre=false \
-mllvm -enable-load-pre=false -mllvm -jump-threading-threshold=0")
tune("(draw|select|texture)/[a-z_]+" "${no_copies}" vistalod_core)
tune("view/(frustum|occlusion|skyline)|instance/display" "${no_copies}" vistalod_core)
tune("content/(instance_tile|mesh_bounds|mesh_ray)" "${no_copies}" vistalod_core)

# These work on every cluster.
tune("draw/cull_instances|instance/decide" "-Os ${no_copies}" vistalod_core full_core)
tune("view/lister" "-O2 -fno-unroll-loops ${no_copies}" vistalod_core full_core)

# Kernels are compiled with -O2. Unrolled, they would cost the download more than they save.
tune("[a-z_]+/kernels" -fno-unroll-loops vistalod_core)
tune("texture/kernels" "-Os -fno-unroll-loops" vistalod_core)
