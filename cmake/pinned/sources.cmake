# The sources that VISTALOD_SELF_CONTAINED builds. They are Debian 13's archives of each project's
# release, without Debian's patches. docs/shipping.md says how to use your own copies.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW) # unpacked files are new, so that another pin is built anew
endif()

set(VISTALOD_ARCHIVES ${PROJECT_BINARY_DIR}/archives CACHE PATH
    "Where the pinned archives are kept. One that is there is not fetched")
set(VISTALOD_SOURCES "" CACHE PATH "A folder of unpacked sources, to use in place of the pinned ones")
# The pool drops a release when Debian does. The snapshot keeps it.
set(VISTALOD_MIRRORS https://deb.debian.org/debian https://snapshot.debian.org/archive/debian/20250810T000000Z
    CACHE STRING "Debian mirrors to fetch the pinned archives from, in order")

function(vistalod_pin name path sha256)
  list(TRANSFORM VISTALOD_MIRRORS APPEND /pool/main/${path} OUTPUT_VARIABLE urls)
  # SOURCE_SUBDIR names no folder, so the project's own CMakeLists.txt is not run.
  FetchContent_Declare(vistalod_${name} URL ${urls} URL_HASH SHA256=${sha256}
    DOWNLOAD_DIR ${VISTALOD_ARCHIVES} SOURCE_SUBDIR none)
endfunction()

vistalod_pin(sqlite3 s/sqlite3/sqlite3_3.46.1.orig.tar.xz
  d0cdd2ece271b29e7ce18095745d892517ee26d0f270065b3a25c2e9eb11639c)
vistalod_pin(libzstd libz/libzstd/libzstd_1.5.7+dfsg.orig.tar.xz
  0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5)
vistalod_pin(libcjson c/cjson/cjson_1.7.18.orig.tar.gz
  3aa806844a03442c00769b83e99970be70fbef03735ff898f4811dd03b9f5ee5)
vistalod_pin(libxxhash x/xxhash/xxhash_0.8.3.orig.tar.gz
  aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)
vistalod_pin(meshoptimizer m/meshoptimizer/meshoptimizer_0.22+dfsg.orig.tar.xz
  eafe61c2e8840874cb9204f19fc9553d93221f722182ce79c0a1f8d960292470)
vistalod_pin(libjpeg libj/libjpeg-turbo/libjpeg-turbo_2.1.5.orig.tar.gz
  254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c)
vistalod_pin(stb libs/libstb/libstb_0.0~git20241109.5c20573+ds.orig.tar.xz
  a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74)
vistalod_pin(libcurl c/curl/curl_8.14.1.orig.tar.gz
  6766ada7101d292b42b8b15681120acd68effa4a9660935853cf6d61f0d984d4)

# For the commands and the tests alone.
vistalod_pin(popt p/popt/popt_1.19+dfsg.orig.tar.xz
  4cd0cd2963d0c4078f65949599d97135c15ee6c09cf3a36a9a1b2753025bb06b)
vistalod_pin(civetweb c/civetweb/civetweb_1.16+dfsg.orig.tar.xz
  41dbfd68cd3b914ce440a5813f21058813b61a972600cc04fb8233a0d2d04fe4)
vistalod_pin(cmocka c/cmocka/cmocka_1.1.7.orig.tar.xz
  810570eb0b8d64804331f82b29ff47c790ce9cd6b163e98d47a4807047ecad82)
vistalod_pin(squish libs/libsquish/libsquish_1.15.orig.tar.gz
  628796eeba608866183a61d080d46967c9dda6723bc0a3ec52324c85d2147269)

# Sets `variable` to the folder of a dependency's source, which it fetches if it must.
function(vistalod_source_of variable name)
  if(VISTALOD_SOURCES AND IS_DIRECTORY ${VISTALOD_SOURCES}/${name})
    set(${variable} ${VISTALOD_SOURCES}/${name} PARENT_SCOPE)
  else()
    FetchContent_MakeAvailable(vistalod_${name})
    set(${variable} ${vistalod_${name}_SOURCE_DIR} PARENT_SCOPE)
  endif()
endfunction()
