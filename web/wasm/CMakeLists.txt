# A project of its own, which web/tools/build.js builds: the core for WebAssembly.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang CACHE STRING "")
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(vistalod_wasm LANGUAGES C)

set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Oz -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -ffp-contract=off
                    -DNDEBUG -fno-PIC -flto)
# The stack comes first, so that an overflow traps. Below 2 GiB, no pointer reads as negative.
add_link_options(-Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=524288
                 -Wl,--max-memory=2147483648)
# Passes that copy code are the browser's job, and wasm-opt inlines what is worth its bytes.
add_link_options(-Wl,-mllvm,-disable-lsr,-mllvm,-inline-threshold=-30000,-mllvm,-enable-pre=false
                 -Wl,-mllvm,-enable-load-pre=false,-mllvm,-jump-threading-threshold=0
                 -Wl,-mllvm,-unroll-threshold=0,-mllvm,-unroll-peel-max-count=0
                 -Wl,-mllvm,-slp-threshold=9999)
include_directories(../.. ../../include)
# web/tools/build.js names the exported functions.
add_compile_options(-include ${PROJECT_BINARY_DIR}/short_names.h)

set(VISTALOD_STORE OFF CACHE BOOL "")
add_subdirectory(../.. vistalod)
get_property(targets DIRECTORY ../../src PROPERTY BUILDSYSTEM_TARGETS)
set_target_properties(${targets} PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# The compiler may make up calls to these after link-time optimization has dropped them.
set_source_files_properties(borrowed.c PROPERTIES COMPILE_OPTIONS -fno-lto)

# The header is copied, because the folder that it is in holds the host's C library too.
find_file(XXHASH_H xxhash.h PATHS /usr/include /usr/local/include REQUIRED)
file(COPY ${XXHASH_H} DESTINATION xxhash)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/xxhash)

find_program(WASM_OPT wasm-opt REQUIRED)

# Two cores from the same sources: src/base/lean.h says what the lean one lacks.
get_target_property(sources vistalod_core SOURCES)
add_library(full_core STATIC ${sources})
target_compile_definitions(vistalod_core PUBLIC VISTA_LEAN)
include(tuning.cmake)
add_executable(lean allocator.c binding.c borrowed.c reader.c texture.c)
add_executable(full allocator.c binding.c borrowed.c reader.c texture.c full.c nav.c)
target_link_libraries(lean PRIVATE vistalod::core)
target_link_libraries(full PRIVATE full_core)
add_executable(textures allocator.c borrowed.c texture.c)
target_compile_definitions(textures PRIVATE VISTA_WEB_ALL_TEXTURES)
target_link_libraries(textures PRIVATE full_core)
foreach(name lean full textures)
  set(exports ${PROJECT_BINARY_DIR}/${name}-exports.txt) # those that the TypeScript calls
  target_link_options(${name} PRIVATE -mexec-model=reactor @${exports})
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${exports})
  # Each round of passes still finds bytes to save.
  add_custom_command(TARGET ${name} POST_BUILD COMMAND ${WASM_OPT} --enable-simd --enable-bulk-memory
    --enable-nontrapping-float-to-int --enable-sign-ext --low-memory-unused
    --one-caller-inline-max-function-size 400 --always-inline-max-function-size 6
    -Oz --flatten --rereloop -Oz --flatten --rereloop -Oz -Oz ${name}.wasm -o ${name}.wasm)
endforeach()

add_executable(golden EXCLUDE_FROM_ALL ../../tests/golden/main.c ../../tests/lod/long_scenario.c)
target_link_libraries(golden PRIVATE vistalod::core)
