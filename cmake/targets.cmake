# Settings that every target of the project shares.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT MSVC)
  # A fused multiply-add rounds once instead of twice, so decisions would differ between CPUs.
  add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math -Wall -Wextra -Wpedantic -Wshadow -Wvla
                      -Wno-missing-field-initializers
                      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
                      $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
  # GCC 12 can address one of two parallel arrays from a base of zero, take that for a use of NULL,
  # and then drop every call of the function. tests/base/test_compiler.c has such a loop.
  add_compile_options($<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-delete-null-pointer-checks>
                      $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-delete-null-pointer-checks>)
  if(VISTALOD_WERROR)
    add_compile_options(-Werror)
  endif()
else()
  add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:/utf-8> $<$<COMPILE_LANGUAGE:C,CXX>:/fp:precise>)
  # With the second, NAN is a constant in every version of the Windows SDK.
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS _UCRT_NOISY_NAN)
endif()
if(VISTALOD_SANITIZE)
  add_compile_options(-O1 -fsanitize=${VISTALOD_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${VISTALOD_SANITIZE})
endif()
if(MINGW)
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1) # printf as C99 has it
  add_link_options(-static) # the compiler's own libraries
endif()
if(WIN32 AND VISTALOD_SHARED)
  add_compile_definitions(VISTA_BUILDING_DLL)
endif()

# Private headers are included by their path from the root ("src/base/array.h"), which shows at a
# glance which folder depends on which.
include_directories(${PROJECT_SOURCE_DIR})

# Sets `variable` to the C files in and below the given folders, but for the other system's.
function(vistalod_sources variable)
  list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.c$")
  else()
    list(FILTER sources EXCLUDE REGEX "_win32\\.c$")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Makes the target PkgConfig::<module> for each module.
function(vistalod_require)
  find_package(PkgConfig REQUIRED)
  foreach(module IN LISTS ARGN)
    pkg_check_modules(${module} REQUIRED IMPORTED_TARGET GLOBAL ${module})
  endforeach()
endfunction()

# Links `target` with dependencies, by their pkg-config names: pinned ones or else the system's.
function(vistalod_use target scope)
  foreach(name IN LISTS ARGN)
    if(TARGET pinned_${name})
      target_link_libraries(${target} ${scope} $<BUILD_INTERFACE:pinned_${name}>)
    elseif(name STREQUAL stb) # its headers
      find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
      target_include_directories(${target} SYSTEM ${scope} ${STB_INCLUDE_DIR})
    elseif(name STREQUAL stb_files) # their functions, compiled
      vistalod_require(stb)
      target_link_libraries(${target} ${scope} PkgConfig::stb)
    elseif(name MATCHES "^(civetweb|squish)$") # these have no package files that work
      find_library(${name}_LIBRARY ${name} REQUIRED)
      target_link_libraries(${target} ${scope} ${${name}_LIBRARY})
    elseif(name STREQUAL meshoptimizer) # it has only a CMake package
      find_package(meshoptimizer REQUIRED)
      target_link_libraries(${target} ${scope} meshoptimizer::meshoptimizer)
    else()
      vistalod_require(${name})
      target_link_libraries(${target} ${scope} PkgConfig::${name})
    endif()
  endforeach()
endfunction()

# On Windows, a program gets its arguments and gives its paths as UTF-8.
function(vistalod_take_utf8 target scope)
  if(WIN32)
    target_sources(${target} ${scope} ${PROJECT_SOURCE_DIR}/cmake/utf8.rc)
  endif()
endfunction()
