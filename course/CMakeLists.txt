# The exercise checker. scripts/check-exercise drives it.

file(GLOB sources CONFIGURE_DEPENDS checker/*.cpp checker/cases/*.cpp)
add_library(course_checker STATIC ${sources})
target_include_directories(course_checker PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(course_checker PUBLIC launchlab_core)
# It handles a few thousand elements, and compiles in half the time unoptimised.
target_compile_options(course_checker PRIVATE -O0)

add_executable(course_examiner checker/programs/examiner.cpp)
target_link_libraries(course_examiner PRIVATE course_checker)

# Everything but the student's file, so that a failure to build that file is the file's fault.
add_custom_target(course_tools)
add_dependencies(course_tools course_examiner launchlab)

# A solution stands in until a student's file is staged, for editors and linters.
set(staged ${CMAKE_CURRENT_BINARY_DIR}/staged.hpp)
if(NOT EXISTS ${staged})
  file(WRITE ${staged} "constexpr int staged_exercise = 7;\n#include \"7-portability/solution.hpp\"\n")
endif()

# A program that holds the staged file. It is never part of `all`: the file may not compile.
function(course_program name source)
  add_library(${name}_kokkos OBJECT EXCLUDE_FROM_ALL ${source})
  target_include_directories(${name}_kokkos PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name}_kokkos PRIVATE course_checker)
  target_compile_options(${name}_kokkos PRIVATE -Wno-error)
  launchlab_target_kokkos(${name}_kokkos)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE ${name}_kokkos course_checker launchlab_backends)
endfunction()

course_program(course_answer checker/programs/answer.cpp)
