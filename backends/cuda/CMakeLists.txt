file(GLOB sources CONFIGURE_DEPENDS *.cu)
add_library(backend_cuda OBJECT ${sources})
target_link_libraries(backend_cuda PUBLIC CUDA::cudart)
launchlab_backend(backend_cuda)

list(TRANSFORM CMAKE_CUDA_ARCHITECTURES PREPEND arch= OUTPUT_VARIABLE architectures)
launchlab_record_compiler(device.cu CUDA ${architectures})
