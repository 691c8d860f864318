#pragma once

#include <any>
#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/index.hpp"
#include "kernels/noise.hpp"
#include "measure/device.hpp"

namespace launchlab::kernels {

class Matrix;

struct Size {
  std::array<Index, 3> extents{1, 1, 1};
  std::string matrix = {};                    // spmv's: a generated one's name, or a path
  std::shared_ptr<const Matrix> loaded = {};  // the one at that path

  Index elements() const { return extents[0] * extents[1] * extents[2]; }
};

// Two places in a problem's own arrays, for the copy that sets the ceiling.
struct CopySpan {
  void* to;
  const void* from;
  std::size_t bytes;
};

// One kernel's arrays on one device, and the knowledge of what is right.
class Problem {
 public:
  virtual ~Problem() = default;

  // The kernel's own struct, such as Saxpy<float>.
  virtual std::any arguments() = 0;

  // The same for the first `count` elements alone; nothing if the problem cannot be cut short.
  virtual std::any head(Index /*count*/) { return {}; }

  // A variant must pass on each. It is timed on the last.
  virtual std::vector<Inputs> input_sets() const { return {Inputs::real}; }
  virtual void load(Inputs inputs) = 0;

  // Readies the outputs for one call.
  virtual void reset() = 0;

  // What is wrong after that call; empty if nothing is.
  virtual std::string verify() const = 0;

  // What one call must move: each input read once, and each output written once.
  virtual std::size_t bytes() const = 0;

  virtual CopySpan copy_span() = 0;
};

struct Kernel {
  using Maker = std::unique_ptr<Problem> (*)(measure::Device&, const Size&);

  std::string name;
  std::string summary;
  std::string unit;  // what its size counts
  int dimensions;
  Maker make_float;
  Maker make_double;
  double (*footprint)(const Size&, std::size_t element_bytes);  // the bytes of its arrays
  Index max_elements = Index{1} << 60;
  bool takes_matrix = false;
};

// Makers for the table: make<SaxpyProblem<float>>.
template <class Concrete>
std::unique_ptr<Problem> make(measure::Device& device, const Size& size) {
  return std::make_unique<Concrete>(device, size);
}

inline double two_arrays(const Size& size, std::size_t element_bytes) {
  return 2 * static_cast<double>(size.elements()) * static_cast<double>(element_bytes);
}

// Each is in the file of its name.
Kernel saxpy();
Kernel dot();
Kernel transpose();
Kernel stencil();
Kernel spmv();

inline const std::vector<Kernel>& all_kernels() {
  static const std::vector<Kernel> table{saxpy(), dot(), transpose(), stencil(), spmv()};
  return table;
}

}  // namespace launchlab::kernels
