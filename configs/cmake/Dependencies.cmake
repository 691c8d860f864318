# The libraries that every build needs.

macro(launchlab_require package debian_package)
  find_package(${package} ${ARGN} CONFIG QUIET)
  if(NOT ${package}_FOUND)
    message(FATAL_ERROR "${package} ${ARGN} was not found. Install it (on Debian: "
                        "${debian_package}), or set ${package}_ROOT to its install folder.")
  endif()
endmacro()

launchlab_require(fmt libfmt-dev)
launchlab_require(CLI11 libcli11-dev 2)
launchlab_require(nlohmann_json nlohmann-json3-dev 3.9)
launchlab_require(tomlplusplus libtomlplusplus-dev 3)
if(LAUNCHLAB_TESTS)
  launchlab_require(GTest "libgtest-dev and libgmock-dev")
endif()
