# Users include <launchlab/model/…> and <launchlab/portable/…>. Headers in those two folders name
# each other by relative path, so they read the same here and in an install.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/launchlab)
foreach(folder model portable)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder}
       ${PROJECT_BINARY_DIR}/include/launchlab/${folder} SYMBOLIC)
endforeach()
set(public_includes $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

launchlab_sources(sources model)
add_library(launchlab_model STATIC ${sources})
add_library(launchlab::model ALIAS launchlab_model)
target_compile_features(launchlab_model PUBLIC cxx_std_20)
target_include_directories(launchlab_model PUBLIC ${public_includes})

add_library(launchlab_portable INTERFACE)
add_library(launchlab::portable ALIAS launchlab_portable)
target_compile_features(launchlab_portable INTERFACE cxx_std_20)
target_include_directories(launchlab_portable INTERFACE ${public_includes})
target_link_libraries(launchlab_portable INTERFACE Kokkos::kokkos)

launchlab_sources(sources io kernels measure render results)
add_library(launchlab_core STATIC ${sources})
target_include_directories(launchlab_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(launchlab_core PUBLIC launchlab::model fmt::fmt nlohmann_json::nlohmann_json
                      OpenMP::OpenMP_CXX PRIVATE tomlplusplus::tomlplusplus)

launchlab_sources(sources cli)
add_executable(launchlab ${sources})
target_link_libraries(launchlab PRIVATE launchlab_core launchlab_backends CLI11::CLI11)
set_target_properties(launchlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(cli/main.cpp measure/record.cpp PROPERTIES
                            COMPILE_DEFINITIONS LAUNCHLAB_VERSION="${PROJECT_VERSION}")
