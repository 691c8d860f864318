#pragma once

#include <any>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "measure/knobs.hpp"
#include "model/distribution.hpp"

namespace launchlab::measure {

// One run of a kernel. It may return before the device is done: the harness fences.
using Call = std::function<void()>;

// A row of a kernel file's table. Either function throws InputError for a launch it cannot make.
template <class Arguments>
struct Rung {
  const char* name;
  const char* lesson;
  void (*run)(Arguments, Knobs) = nullptr;
  Call (*prepare)(Arguments, Knobs) = nullptr;  // instead of run, where there is work to do once
  Knobs knobs = {};
  const char* twin = "";  // the raw variant that it mirrors, if that has another name

  // How it deals out elements, for the model's prediction.
  std::optional<model::Distribution> deals = {};
  const char* library = "";
};

template <class Arguments>
using Ladder = std::vector<Rung<Arguments>>;

// A rung, whatever its kernel.
struct Variant {
  std::string kernel;
  std::string backend;
  std::string name;
  std::string lesson;
  std::string twin;
  std::string library;
  std::size_t element_bytes;
  Knobs knobs;
  std::optional<model::Distribution> deals;
  bool has_setup;
  std::function<Call(const std::any& arguments, const Knobs&)> prepare;
};

template <template <class> class Arguments, class T>
Variant variant_of(const char* backend, const Rung<Arguments<T>>& rung) {
  auto prepare = [rung](const std::any& given, const Knobs& knobs) -> Call {
    const auto arguments = std::any_cast<Arguments<T>>(given);
    if (rung.prepare != nullptr) return rung.prepare(arguments, knobs);
    return [run = rung.run, arguments, knobs] { run(arguments, knobs); };
  };
  return {.kernel = Arguments<T>::kernel,
          .backend = backend,
          .name = rung.name,
          .lesson = rung.lesson,
          .twin = *rung.twin != 0 ? rung.twin : rung.name,
          .library = rung.library,
          .element_bytes = sizeof(T),
          .knobs = rung.knobs,
          .deals = rung.deals,
          .has_setup = rung.prepare != nullptr,
          .prepare = std::move(prepare)};
}

// Every variant that is built in, each ladder in its own order.
inline std::vector<Variant>& variants() {
  static std::vector<Variant> all;
  return all;
}

// Each kernel file holds one of these.
struct LadderRegistration {
  template <class... Ladders>
  explicit LadderRegistration(const char* backend, const Ladders&... ladders) {
    const auto add = [backend](const auto& ladder) {
      for (const auto& rung : ladder) variants().push_back(variant_of(backend, rung));
    };
    (add(ladders), ...);
  }
};

}  // namespace launchlab::measure
