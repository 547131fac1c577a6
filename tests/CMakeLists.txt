vistalod_require(cmocka)

vistalod_sources(sources support)
add_library(vistalod_test_support STATIC ${sources})
target_compile_definitions(vistalod_test_support PUBLIC _XOPEN_SOURCE=700
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(vistalod_test_support
  PUBLIC vistalod::vistalod PkgConfig::cmocka PkgConfig::libcjson PkgConfig::sqlite3 PkgConfig::stb)
target_link_options(vistalod_test_support INTERFACE LINKER:--wrap=_skip,--wrap=_cmocka_run_group_tests)

# All that the ThreadSanitizer's preset has to build.
add_custom_target(thread_tests)
if(VISTALOD_TOOLS)
  add_dependencies(thread_tests vistalod vistalod-bake)
endif()

# Each <folder>/test_<name>.c is a program, built with the folder's other C files and linked with
# the libraries that follow. A name that ends in _threads also runs under ThreadSanitizer; one that
# ends in _slow is left out of the sanitizer builds.
function(vistalod_test_folder folder)
  vistalod_sources(helpers ${folder})
  set(tests ${helpers})
  list(FILTER tests INCLUDE REGEX "/test_[^/]*$")
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  set(libraries vistalod_test_support ${ARGN})
  if(helpers)
    add_library(${folder}_helpers STATIC ${helpers})
    target_link_libraries(${folder}_helpers PUBLIC ${libraries})
    set(libraries ${folder}_helpers)
  endif()
  foreach(source IN LISTS tests)
    string(REGEX REPLACE ".*/test_(.*)\\.c" "${folder}_\\1" name ${source})
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE ${libraries})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
    if(name MATCHES "_(threads|slow)$")
      set_tests_properties(${name} PROPERTIES LABELS ${CMAKE_MATCH_1})
    endif()
    if(name MATCHES "_threads$")
      add_dependencies(thread_tests ${name})
    endif()
  endforeach()
endfunction()

# A test that is a shell script. It exits with 77 where the system lacks what it is about.
function(vistalod_script_test name script)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT VISTALOD_BUILD=${PROJECT_BINARY_DIR})
endfunction()

foreach(folder base tiles lod store)
  vistalod_test_folder(${folder})
endforeach()
target_link_libraries(store_codecs PRIVATE PkgConfig::libzstd)
add_subdirectory(platform)
add_executable(decoded decoded/main.c)
set_target_properties(decoded PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
target_link_libraries(decoded PRIVATE vistalod::vistalod)
# An optimizer that takes prefetching for doing nothing removes it, and no result shows that.
if(CMAKE_OBJDUMP AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$")
  add_test(NAME base_prefetch COMMAND ${CMAKE_OBJDUMP} -d --no-show-raw-insn
    $<FILTER:$<TARGET_OBJECTS:vistalod_core>,INCLUDE,/lod/decide>)
  set_tests_properties(base_prefetch PROPERTIES PASS_REGULAR_EXPRESSION "\t(prefetcht0|prfm)")
endif()
if(TARGET vistalod_store_shared)
  vistalod_script_test(compat_abi compat/abi.sh)
endif()
if(VISTALOD_TOOLS)
  vistalod_test_folder(bake vistalod::bake PkgConfig::gdal PkgConfig::OpenEXR)
  vistalod_test_folder(model vistalod::bake PkgConfig::assimp PkgConfig::gdal PkgConfig::zlib)
  vistalod_test_folder(texture model_helpers PkgConfig::libzstd)
  find_library(SQUISH_LIBRARY squish REQUIRED)
  target_sources(texture_blocks PRIVATE texture/squish.cpp)
  target_link_libraries(texture_blocks PRIVATE ${SQUISH_LIBRARY})
  include(${PROJECT_SOURCE_DIR}/cmake/simgear.cmake)
  vistalod_test_folder(planet bake_helpers vistalod_simgear)
  vistalod_test_folder(scene vistalod_synth vistalod_flight)
  vistalod_test_folder(inspect scene_helpers)
  vistalod_test_folder(tools vistalod_synth vistalod_render)
  vistalod_test_folder(particles vistalod_pixels)
  if(TARGET vistalod_player)
    vistalod_test_folder(player particles_helpers scene_helpers vistalod_player)
    # Mesa leaks in drivers that are unloaded, and so nameless, by the time leaks are counted.
    set_tests_properties(player_clusters player_particles player_textures
                         PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
  else()
    add_test(NAME player_particles COMMAND sh -c "exit 77") # it needs SDL2 and OpenGL
    set_tests_properties(player_particles PROPERTIES SKIP_RETURN_CODE 77)
  endif()
  vistalod_test_folder(nav bake_helpers scene_helpers)
  vistalod_test_folder(bundle vistalod_offline vistalod_synth ${CIVETWEB_LIBRARY} PkgConfig::libzstd)
  target_link_options(bundle_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc)
  vistalod_test_folder(faults bundle_helpers)
  target_link_options(faults_sweeps PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=ZSTD_createDCtx
    LINKER:--wrap=ZSTD_createCCtx,--wrap=pread,--wrap=vista_sleep)
  add_library(saboteur MODULE saboteur/saboteur.c)
  target_link_libraries(saboteur PRIVATE ${CMAKE_DL_LIBS})
  target_compile_definitions(faults_writers_slow PRIVATE SABOTEUR="$<TARGET_FILE:saboteur>")
  add_dependencies(faults_writers_slow saboteur)
  if(IS_DIRECTORY /dev/shm) # on a disk they would mostly wait for fsync
    set_tests_properties(faults_sweeps faults_writers_slow PROPERTIES ENVIRONMENT TMPDIR=/dev/shm)
  endif()
  vistalod_test_folder(fuzz bake_helpers texture_helpers vistalod_synth vistalod_flight vistalod_inspect
                       PkgConfig::libzstd)
  if(VISTALOD_SANITIZE MATCHES fuzzer-no-link) # as scripts/fuzz sets it
    add_executable(vistalod-fuzz fuzz/libfuzzer.c)
    target_link_libraries(vistalod-fuzz PRIVATE fuzz_helpers -fsanitize=fuzzer)
  endif()
  vistalod_test_folder(compat bundle_helpers)
endif()
if(VISTALOD_TOOLS AND VISTALOD_SHARED AND VISTALOD_INSTALL)
  add_subdirectory(package)
  add_subdirectory(manual)
  vistalod_script_test(csharp csharp/run.sh)
endif()
