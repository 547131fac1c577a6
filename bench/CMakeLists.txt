enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
vistalod_require(openscenegraph-osgUtil openscenegraph-osgDB)
set(osg PkgConfig::openscenegraph-osgUtil PkgConfig::openscenegraph-osgDB)

vistalod_sources(sources support)
add_library(vistalod_bench_support STATIC ${sources})
target_compile_definitions(vistalod_bench_support PUBLIC _XOPEN_SOURCE=700
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(vistalod_bench_support PUBLIC vistalod_command vistalod_synth)

# The folder <name> becomes the program bench-<name>, linked with the libraries that follow.
function(vistalod_bench name)
  vistalod_sources(sources ${name})
  file(GLOB peers CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(bench-${name} ${sources} ${peers})
  target_link_libraries(bench-${name} PRIVATE vistalod_bench_support ${ARGN})
endfunction()

vistalod_bench(bake vistalod::bake)
vistalod_bench(groups)
vistalod_bench(frame ${osg})
vistalod_bench(paging vistalod_flight)
vistalod_bench(load ${osg} vistalod::bake)
vistalod_bench(flight ${osg} vistalod::bake)
vistalod_bench(occlusion vistalod::bake vistalod_render)
target_sources(bench-occlusion PRIVATE ${PROJECT_SOURCE_DIR}/tests/tools/occlusion_check.c)
vistalod_bench(web)
